# How each tool writes calls. The manual's table of dialects shows this file, and a test compares them.
#
# Of a caller, whose `header` is a pattern for a line of a VCF's header. The first that fits counts,
# and somatic callers come first, since merged files keep the header lines of germline ones.
#   kind          germline or structural, where it is no caller of somatic small variants
#   raw           a header line that marks output which is still to be filtered
#   marks_passes  its filter writes PASS, so a file without any FILTER is raw
#   first         which of two columns comes first, where nothing else tells
#
# In any file, whichever tool its header names:
#   passes        FILTER values that are no fault of the call
#   fails         FILTER values that are known faults. Others fail too, but with a warning
#   common        FILTER values that leave the decision to the call's population frequency
#   somatic, not_somatic
#                 the known values of a status field, in INFO, FORMAT or a table's column
#   fraction      reads of the allele / reads in all, from FORMAT. KEY is a field's first number;
#                 KEY[allele] counts from REF, KEY[alt] from the first ALT and KEY[base] from A;
#                 KEY[local] follows LAA;
#                 KEY[all] is the sum; {REF} and {ALT} stand for the bases. The first that fits counts.
#   entries       an INFO field with an entry for each allele and transcript
#   consequence, classification, gene, gene_id, protein, frequency, highest_frequency
#                 names of fields, best first, in any case and punctuation; * stands for any text
#                 and # for any digits. A consequence holds Sequence Ontology terms, and is more
#                 specific than a classification
#   allele_fraction, alt_reads, ref_reads, depth
#                 headers of a table's columns, best first

Mutect2:
  header: source=Mutect2|MutectVersion=|filtering_status=|GATKCommandLine\S*ID=Mu[tT]ect2
  raw: filtering_status=Warning
  marks_passes: true
  fraction: ["AD[allele] / AD[all]"]
  frequency: [POPAF, POP_AF]
  passes: [SITE]
  fails: [
    base_qual, clustered_events, contamination, duplicate, fragment, germline, haplotype,
    low_allele_frac, map_qual, multiallelic, n_ratio, normal_artifact, orientation,
    panel_of_normals, position, possible_numt, slippage, strand_bias, strict_strand, weak_evidence,
    alt_allele_in_normal, germline_risk, homologous_mapping_event, multi_event_alt_allele_in_normal,
    str_contraction, t_lod_fstar, triallelic_site, REJECT, FAIL,
  ]
Strelka2:
  header: content=strelka somatic
  first: normal
  fails: [LowEVS, LowDepth, HighDepth]
  fraction: ["TIR / TAR + TIR", "{ALT}U / {REF}U + {ALT}U"]
MuSE:
  header: MuSE_
  passes: [Tier1, Tier2, Tier3, Tier4]
  fails: [Tier5]
VarScan:
  header: INFO=<ID=SPV,
  first: normal
  somatic: {SS: ["2"]}
  not_somatic: {SS: ["0", "1", "3", "5"]}
  fraction: ["AD / RD + AD"]
VarDict:
  header: source=VarDict|INFO=<ID=STATUS,.*[Ss]omatic
  first: tumour
  somatic: {STATUS: [StrongSomatic, LikelySomatic]}
  not_somatic: {STATUS: [Germline, StrongLOH, LikelyLOH, AFDiff, Deletion, SampleSpecific]}
  fraction: ["VD / DP"]
CaVEMan:
  header: cavemanVersion|vcfProcessLog.*<CaVEMan>
  marks_passes: true
  fraction: [PM]
cgpPindel:
  header: FORMAT=<ID=PU,.*Unique calls
  marks_passes: true
  fraction: ["PU + NU / PR + NR", "PP + NP / PR + NR"]
Pindel:
  header: source=[Pp]indel
SomaticSniper:
  header: FORMAT=<ID=BCOUNT,
  first: normal
  not_somatic: {SS: ["0", "1", "3", "4"]}
  fraction: ["BCOUNT[base] / BCOUNT[all]"]
RADIA:
  header: source="?RADIA
  somatic: {MT: [SOM]}
  not_somatic: {MT: [GERM, LOH, NOR_EDIT, TUM_EDIT, RNA_NOR_VAR, RNA_TUM_VAR]}
SAGE germline:
  header: file=.*\.(sage|pave|purple)\.germline\.
  kind: germline
  first: tumour
SAGE:
  header: sageVersion=
  first: normal
# DRAGEN's structural variants come with the header lines of its small ones, and of Manta.
Manta:
  header: source=GenerateSVCandidates|FORMAT=<ID=PR,.*Spanning paired-read
  kind: structural
  first: normal
DRAGEN SV:
  header: source=DRAGEN_(SV|CNV)
  kind: structural
  first: normal
DRAGEN:
  header: DRAGENCommandLine=.*(--tumor-|--RGSM-tumor)|FORMAT=<ID=SQ,.*Somatic
  marks_passes: true
  first: normal
  not_somatic: {GermlineStatus: [Germline_DB, Germline_proxi]}
  fraction: ["AF[alt]"]
DeepSomatic:
  header: FILTER=<ID=GERMLINE,
FreeBayes:
  header: source=free[bB]ayes
  kind: germline
  fraction: ["AO[alt] / RO + AO[all]"]
HaplotypeCaller:
  header: source=(HaplotypeCaller|GenotypeGVCFs)|GATKCommandLine\S*ID=(HaplotypeCaller|GenotypeGVCFs|UnifiedGenotyper)
  kind: germline
Strelka2 germline: {header: content=strelka germline|cmdline=.*StrelkaGermline, kind: germline}
DRAGEN germline: {header: DRAGENCommandLine=.*CommandLineOptions=, kind: germline}
DeepVariant: {header: DeepVariant_version=|source=DeepVariant, kind: germline}
bcftools call: {header: bcftools_callCommand=, kind: germline}
VarScan germline: {header: "INFO=<ID=ADP,.*per-sample depth", kind: germline}
TIDDIT: {header: source=TIDDIT, kind: structural}
GRIDSS: {header: gridssVersion=, kind: structural}
Delly: {header: "INFO=<ID=CT,.*Paired-end signature", kind: structural}
Sniffles: {header: source=Sniffles, kind: structural}

VCF 4.5:
  fraction: ["LAD[local] / LAD[all]"]
MAF:
  somatic:
    Mutation_Status: [Somatic, Likely somatic, Confirmed somatic]
    Validation_Status: [Valid, Validated, Verified, Untested, Not tested, Inconclusive]
  not_somatic:
    Mutation_Status: [Germline, LOH, Wildtype, None, Uncalled, Post-transcriptional modification]
    Validation_Status: [Invalid, Redacted]
  classification: [Variant_Classification]
  gene: [Hugo_Symbol]
  gene_id: [Entrez_Gene_Id]
  protein: [HGVSp_Short, Protein_Change, Amino_Acid_Change, amino_acid_change_WU, AAChange]
  allele_fraction: [tumor_f, i_TumorVAF_WU, TumorVAF_WU, tumor_vaf, t_vaf, t_AF, VAF]
  alt_reads: [t_alt_count, tumor_var_reads, tumors_var_reads]
  ref_reads: [t_ref_count, tumor_ref_reads]
  depth: [t_depth]
vcf2maf:
  common: [common_variant]
MC3:
  passes: [wga, native_wga_mix]
  fails: [
    oxog, common_in_exac, nonpreferredpair, StrandBias, bitgt, broad_PoN_v2, ndp, NonExonic,
    badseq, contest, gapfiller,
  ]
ICGC:
  consequence: [consequence_type]
  gene_id: [gene_affected]
  protein: [aa_mutation]
  alt_reads: [mutant_allele_read_count]
  depth: [total_read_count]
VEP:
  entries: [CSQ, vep]
  consequence: [Consequence]
  gene: [SYMBOL]
  gene_id: [Gene]
  protein: [HGVSp]
  frequency: [gnomAD_AF, gnomADe_AF, gnomADg_AF, AF_gnomAD, ExAC_AF, 1000G_AF, 1000Gp3_AF]
  highest_frequency: [MAX_AF]
PAVE:
  entries: [IMPACT]
  consequence: [CanonicalEffect]
  protein: [HgvsProteinImpact]
  frequency: [GND_FREQ]
SnpEff:
  entries: [ANN]
  consequence: [Annotation]
  gene: [Gene_Name]
  gene_id: [Gene_ID]
  protein: [HGVS.p]
ANNOVAR:
  classification: [ExonicFunc.*, Func.*Gene*]
  gene: [Gene.*Gene*]
  protein: [AAChange.*]
  frequency: [ExAC_ALL, ExAC_nontcga_ALL, gnomAD_*ome_ALL, gnomad*ome_AF, "gnomad#_AF", 1000g*_all, esp6500*_all]
  highest_frequency: [AF_popmax, AF_grpmax, gnomad*_AF_popmax, gnomad*_AF_grpmax]
Funcotator:
  entries: [FUNCOTATION]
  classification: [Gencode_*_variantClassification]
  gene: [Gencode_*_hugoSymbol]
  protein: [Gencode_*_proteinChange]
  frequency: [gnomAD_exome_AF, gnomAD_exomes_AF, gnomAD_genome_AF, gnomAD_genomes_AF]
