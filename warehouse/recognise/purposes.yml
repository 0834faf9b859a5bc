# What each key of a manifest brings, for the comments and the summary of `oncomart init`.

screens: Gene confidence
genes: Cancer genes
genomes: Tumour subtypes

gene_names: HGNC's table of gene names (oncomart fetch hgnc DIR)
gene_notes: tables with a row per gene, to show beside its scores (oncomart fetch notes DIR)
screens.models: names and lineages of the cell lines
screens.gene_effect: the CRISPR gene effects to score
screens.read_counts: guide counts of your own screens, in place of gene_effect or beside it
screens.guide_lfc: log fold changes, for agreement between guides
screens.guide_map: each guide's gene
screens.replicate_map: each replicate's cell line
screens.second_crispr: an independent screen, for agreement with it
screens.rnai: RNAi scores, for agreement with them
screens.expression: expression, for predictability
screens.copy_number: copy number, for predictability
screens.mutations: the lines' mutations, for predictability
screens.confounders: screen quality, to tell biomarkers from artefacts
screens.common_essentials: positive controls
screens.nonessentials: negative controls
screens.related_genes: pairs of related genes, to judge a biomarker
screens.paralogs: pairs of paralogs, to test as biomarkers

genes.labels: known cancer genes, from the Cancer Gene Census or IntOGen
genes.later_labels: a later list, to test the predictions on
genes.properties: any table with a row per gene, as features
genes.transcripts: a BioMart export or a GTF, for gene structure
genes.networks: interactions, for centralities
genes.pathways: gene sets in GMT
genes.ohnologs: genes kept from the whole-genome duplications
genes.publications: gene2pubmed, to measure study bias

genomes.build: GRCh37 or GRCh38, which the files do not settle
genomes.samples: a table with the columns sample, subtype and perhaps donor
genomes.mutations: somatic calls as VCF, MAF or ICGC's table
genomes.annotation: genes as GTF or GFF3
genomes.regulatory: regulatory features as GFF or BED
genomes.cytobands: UCSC's bands, to name windows
genomes.sample_features: numbers for each tumour, such as mutation contexts
genomes.reference: a FASTA file, to count mutation contexts
genomes.chain: a UCSC chain file, to convert calls of the other build
