"""Files that resemble those of a role, and that no analysis reads.

Most rank before the roles' own signatures, since a wrong matrix would give plausible scores.
"""

from oncomart.warehouse.readers.role import Signature, When

LOOK_ALIKES = (
    Signature(
        "Other Project Score or DEMETER2 file",
        [
            When(
                path="project[-_ ]?score|(^|/)sanger",
                name="guide|replicate|logfold|copynumber|essential|genes$",
            ),
            When(path="demeter", name="^sampleinfo|^ccle"),
            When(name="^(hp|cl)datacomb|^d2(combined|achilles|drive)"),
        ],
        rank=20,
        unused="only their gene scores are read",
    ),
    Signature(
        "Guides of a further library",
        [When(name="^(ky|humagne)(guidemap|logfoldchange)")],
        rank=20,
        unused="guides are scored for the primary library only",
    ),
    Signature(
        "Other DepMap file",
        [
            When(
                name="gene(dependency|fdr)|geneeffect(unscaled|uncorrected)|naivegenescore|readcounts"
            ),
            When(
                name="^crisprin(ferred|itial)|^crispr(screenmap|datasetsources)|^media$|^modelcondition"
            ),
            When(
                name="failures$|failing$|efficacy|growthrate|droppedguides|highvariance|sequenceqc"
            ),
            When(name="^(achilles|crispr)(commonessentials|essentialgenes)|^pandependent"),
            When(
                name="^omics.*(profiles?|signatures|loh)$|^omics(fusion|guide|absolute|cnsegments)"
            ),
            When(name="expectedcount|effectivelength|genesetenrichment|^omicsexpressiontranscript"),
            When(name="^ccle.*(fusions|segment|rnaseq|conserving|cons$)"),
            When(name="repurposing|^(primary|secondary)screen"),
        ],
        rank=40,
        unused="no analysis reads it",
    ),
    Signature(
        "Other IntOGen file",
        [When(name="^unfiltereddrivers")],
        rank=61,
        unused="only the compendium of driver genes is read",
    ),
    Signature(
        "Samples that were tested for fusions",
        [When(name="^(rna|fusions?)(sequenced|tested)")],
        rank=43,
        unused="give it to the file of `fusions` as `tested_samples`",
    ),
    Signature(
        "Germline or structural variants",
        [
            When(path=r"\.(vcf|maf)\b", name="germline|somaticsv|diploidsv|candidatesv"),
            When(path=r"\.(g|sv|cnv)\.vcf\b"),
        ],
        rank=45,
        unused="only somatic calls and somatic structural variants are read",
    ),
)
