"""A tiny invented file for each layout of each role, and a way to read one."""

from collections import defaultdict

import pandas as pd
import pyarrow as pa

from oncomart.warehouse.readers.base import InputFile
from oncomart.warehouse.readers.signatures.spectra import CONTEXTS
from oncomart.warehouse.roles import ROLES

_GENES = "KRAS (3845),TP53 (7157),BRAF (673)"
_BY_LINE = f",{_GENES}\nACH-000001,-0.5,0.25,1.5\nACH-000002,0.75,,-1.25\nACH-000003,0.1,0.2,0.3\n"
_CONTROLS = "Gene\nKRAS (3845)\nTP53 (7157)\nBRAF (673)\n"
_LABELS = "Gene Symbol,Entrez GeneId,Tier,Role in Cancer\nKRAS,3845,1,oncogene\nTP53,7157,2,TSG\n"
_GUIDES = ("ACGTACGTACGTACGTACGT", "TTGTACGTACGTACGTACGA")

# Written with commas, and without quotes.
TABLES = {
    "gene_names": "hgnc_id,symbol,status,prev_symbol,entrez_id,ensembl_gene_id\n"
    "HGNC:6407,KRAS,Approved,KRAS2,3845,ENSG00000133703\n"
    "HGNC:11998,TP53,Approved,,7157,ENSG00000141510\n",
    "screens.models": "ModelID,CellLineName,OncotreeLineage\n"
    "ACH-000001,A 1,Skin\nACH-000002,B2,Head and Neck\n",
    "screens.gene_effect": _BY_LINE,
    "screens.second_crispr": f"ModelID{_BY_LINE}",
    "screens.rnai": ",A1_SKIN,B2_BONE\nKRAS (3845),-0.5,\nTP53 (7157),0.25,1.5\n",
    "screens.expression": f",SequencingID,ModelID,IsDefaultEntryForModel,{_GENES}\n"
    "0,CDS-a,ACH-000001,Yes,1.5,2.5,0\n1,CDS-b,ACH-000001,No,1.25,2.75,0.5\n",
    "screens.copy_number": _BY_LINE,
    "screens.read_counts": "sgRNA,Gene,plasmid,RepA,RepB\n"
    "g1,KRAS,500,20,31\ng2,TP53,410,900,0\ng3,NTC,77,80,95\n",
    "screens.guide_lfc": f",RepA,RepB\n{_GUIDES[0]},-0.5,0.25\n{_GUIDES[1]},1.5,\n",
    "screens.guide_map": "sgRNA,GenomeAlignment,Gene,nAlignments,UsedByChronos\n"
    f"{_GUIDES[0]},chr12_100_+,KRAS (3845),1.0,True\n{_GUIDES[1]},chr7_5_-,BRAF (673),2.0,False\n",
    "screens.replicate_map": "SequenceID,ScreenID,ModelID,PassesQC\n"
    "RepA,SC-000001.AV01,ACH-000001,True\nRepB,SC-000001.AV01,ACH-000001,False\n",
    "screens.mutations": "ModelID,Gene,ProteinChange,Hotspot\n"
    "ACH-000001,KRAS (3845),p.G12D,True\nACH-000002,TP53 (7157),p.R175H,False\n",
    "screens.confounders": "ScreenID,ModelID,ScreenNNMD,Library\n"
    "SC-000001.AV01,ACH-000001,-5.5,Avana\nSC-000002.AV01,ACH-000002,-7.25,Avana\n",
    "screens.common_essentials": _CONTROLS,
    "screens.nonessentials": _CONTROLS,
    "gene_notes": "Gene,Level,Drug\nKRAS,Tclin,sotorasib\nTP53,Tchem,\n",
    "screens.paralogs": "gene_a,gene_b,identity\nKRAS,NRAS,85.5\nTP53,TP63,42.25\n",
    "screens.drug_response": "DRUG_ID,DRUG_NAME,COSMIC_ID,LN_IC50\n"
    "1,Aminib,905933,-0.5\n1,Aminib,905938,1.25\n2,Bemimab,905933,0.75\n",
    "screens.drugs": "DRUG_ID,DRUG_NAME,TARGET\n1,Aminib,KRAS\n2,Bemimab,\n",
    "screens.related_genes": "target,partner\nKRAS (3845),BRAF (673)\nTP53 (7157),MDM2 (4193)\n",
    "genes.labels": _LABELS,
    "genes.later_labels": "SYMBOL,COHORT,ROLE\nKRAS,A,Act\nTP53,B,LoF\n",
    "genes.properties": "gene,pLI,class\nKRAS,0.5,Mendelian\nTP53,-1.25,Complex\nBRAF,,Complex\n",
    "genes.transcripts": "Gene stable ID,Transcript stable ID,Gene start (bp),Gene % GC content\n"
    "ENSG00000133703,ENST00000000001,100,40.5\nENSG00000141510,ENST00000000002,2000,51.25\n",
    "genes.networks": "symbol_a,symbol_b\nKRAS,BRAF\nTP53,MDM2\n",
    "genes.ohnologs": "Ohno1,Ohno2,Symbol1,Symbol2\nENSG00000133703,ENSG00000213281,KRAS,NRAS\n"
    "ENSG00000141510,ENSG00000073282,TP53,TP63\n",
    "genes.publications": "#tax_id,GeneID,PubMed_ID\n9606,3845,11\n9606,7157,12\n10090,16653,13\n",
    "genomes.samples": "sample,subtype,donor\nT1,Lymph CLL,D1\nT2,AML,D2\nT3,,D2\n",
    "genomes.panel_matrix": "SAMPLE_ID,mutations,cna\nT1,SMALL,SMALL\nT2,LARGE,\n",
    "genomes.panels": "panel,gene\nSMALL,KRAS\nLARGE,KRAS\nLARGE,TP53\n",
    "genomes.mutations": "Chromosome,Start_Position,Reference_Allele,Tumor_Seq_Allele2,"
    "Tumor_Sample_Barcode,Variant_Classification,t_alt_count,t_ref_count,gnomAD_AF\n"
    "1,1500,A,T,T1,Intron,4,12,0.25\nX,25000,-,GA,T2,Silent,5,5,\n",
    "genomes.contexts": "MutationType,T1,T2\n" + "".join(f"{c},4,12\n" for c in CONTEXTS),
    "genomes.signatures": "Type,S1,S2\n" + "".join(f"{c},0.0104,0.0105\n" for c in CONTEXTS),
    "genomes.copy_number": "ID,chrom,loc.start,loc.end,num.mark,seg.mean\n"
    "T1,1,1,5000,40,0.25\nT2,X,201,90000,7,-1.5\n",
    "genomes.fusions": "sample,gene1,gene2\nT1,EML4,ALK\nT2,BCR,ABL1\n",
    "genomes.structural_variants": "chrom1,start1,end1,chrom2,start2,end2,strand1,strand2,sample\n"
    "1,100,101,1,5000,5001,+,-,T1\n2,70,71,X,900,901,-,-,T2\n",
    "genomes.clinical": "PATIENT_ID,AGE,STAGE,OS_MONTHS,OS_STATUS\n"
    "D1,61,II,12.5,1:DECEASED\nD2,48,IV,30.25,0:LIVING\n",
    "genomes.cytobands": "chrom,start,end,band\nchr1,0,2300,p36\nchr1,2300,5400,p35\n",
    "genomes.sample_features": "sample,A[C>A]A,purity\nT1,4,0.5\nT2,12,0.75\n",
}

_GTF = "".join(
    f'1\tx\t{feature}\t101\t200\t.\t+\t.\tgene_id "ENSG01"; transcript_id "T"; gene_name "A";\n'
    for feature in ("gene", "transcript", "exon")
)
_GFF3 = (
    "##gff-version 3\n1\tx\tgene\t101\t200\t.\t+\t.\tID=gene:G;Name=A;biotype=protein_coding\n"
    "1\tx\tmRNA\t101\t200\t.\t+\t.\tID=T;Parent=gene:G\n1\tx\texon\t101\t150\t.\t+\t.\tParent=T\n"
)
_VCF = (
    "##fileformat=VCFv4.2\n##contig=<ID=1>\n"
    '##INFO=<ID=gnomAD_AF,Number=A,Type=Float,Description="x">\n'
    '##FORMAT=<ID=GT,Number=1,Type=String,Description="x">\n'
    "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\tNORMAL\tTUMOR\n"
    "1\t150\t.\tA\tT,G\t.\tPASS\tgnomAD_AF=0.1,0\tGT:AD\t0/0:9,0,0\t0/1/2:5,3,2\n"
    "1\t250\t.\tAC\tA\t.\tPASS\t.\tGT:AD\t0/0:9,0\t0/1:5,3\n"
)
_BREAKENDS = (
    "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"
    "1\t150\ta\tA\tA[2:70[\t.\tPASS\tMATEID=b\n1\t250\tc\tA\t<DEL>\t.\tPASS\tEND=900\n"
)
OTHER_FILES = [
    ("screens.drug_response", ",Aminib,Bemimab\nACH-000001,0.5,\nACH-000002,0.25,1.5\n"),
    ("genes.pathways", "First\tR-HSA-1\tKRAS\tBRAF\nSecond one\tR-HSA-2\tTP53\n"),
    ("gene_sets", "First\tR-HSA-1\tKRAS\tBRAF\nSecond one\tR-HSA-2\tTP53\n"),
    ("genes.transcripts", _GTF),
    ("genomes.annotation", _GTF),
    ("genomes.annotation", _GFF3),
    ("genomes.mutations", _VCF),
    ("genomes.copy_number", "Hugo_Symbol\tT1\tT2\nKRAS\t2\t0\nTP53\t-2\tNA\n"),
    ("genomes.fusions", "Hugo_Symbol\tTumor_Sample_Barcode\tFusion\nALK\tT1\tEML4-ALK fusion\n"),
    ("genomes.structural_variants", _BREAKENDS),
    ("genomes.panels", "stable_id: SMALL\ngene_list: KRAS\tTP53\n"),
    ("genomes.panels", "chr1\t100\t200\tKRAS\nchr2\t5\t60\tTP53\n"),
    ("genomes.sequenced", "stable_id: a_sequenced\ncase_list_ids: T1\tT2\n"),
    ("genomes.regulatory", "chr1\t100\t200\tPromoter\nchr2\t5\t60\tCTCF\n"),
    ("genomes.regulatory", "1\tRegulatory_Build\tenhancer\t101\t200\t.\t.\t.\tID=ENSR1\n"),
    ("genomes.reference", ">1\nACGTACGT\nACGT\n>2\nGGCC\n"),
    ("genomes.chain", "chain 9 chr1 248956422 + 0 9 chr1 249250621 + 5 14 1\n9\n\n"),
]


class Collected:
    def __init__(self):
        self.tables, self.n_read, self.n_dropped = defaultdict(list), 0, 0

    def write(self, table, rows):
        rows = pa.Table.from_pandas(rows) if isinstance(rows, pd.DataFrame) else rows
        self.tables[table] += rows.to_pylist()

    def count(self, n_rows):
        self.n_read += n_rows

    def drop(self, reason, n_rows, example):
        self.n_dropped += n_rows

    def content(self):
        """What was read, less where in the file it stood. As text, since NaN equals nothing."""
        places = ("line", "number_in_file")
        rows = [
            repr((table, {name: value for name, value in row.items() if name not in places}))
            for table, rows in self.tables.items()
            for row in rows
        ]
        return self.n_read, self.n_dropped, rows


def read_as(role, path):
    file = InputFile(role, path, path.name, "first", options={"build": "GRCh37", "group": "g"})
    if role == "screens.read_counts":
        file.options.update(line="A", reference=["plasmid"])
    sink = Collected()
    ROLES[role].check(file)
    ROLES[role].read(file, sink)
    return sink
