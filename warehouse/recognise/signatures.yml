# How `oncomart init` knows a file. The first signature that fits decides, and of two files with
# one role the one with the earlier signature is preferred.
#
# what     how the summary calls the file
# role     its manifest key; or `unused`, the reason why no analysis reads it
# when     alternatives, of which one must hold in full:
#   name     a pattern in the file's name, in lower case, without extension or punctuation
#   path     a pattern in its path below the folder, in lower case
#   header   lists of spellings; the header must have one of each list
#   text     a pattern in its first lines
#   matrix   its header and first rows are those of a table of numbers
#   counts   they are whole numbers from 0 up, in two or more columns
# key      its name in a role that maps names to files (default: the file's name)
# options  written beside the path; a list of spellings stands for the headers that the file has

- what: HGNC gene names
  role: gene_names
  when:
    - header: [[hgnc_id], [Approved symbol]]
    - header: [[hgnc_id], [symbol], [prev_symbol, alias_symbol, locus_type, locus_group]]

# Screens. The look-alikes come first, since a wrong matrix would give plausible scores.

- what: Project Score gene effects
  role: screens.second_crispr
  when:
    - {path: &project-score 'project[-_ ]?score|(^|/)sanger', name: 'geneeffects?$', matrix: true}
- what: Sanger (KY library) gene effects
  role: screens.second_crispr
  when:
    - {name: '^(ky(naive)?geneeffect|secondcrispr)', matrix: true}
- what: DEMETER2 RNAi scores
  role: screens.rnai
  when:
    - {name: '^d2combinedgenedepscores', matrix: true}
- what: RNAi scores
  role: screens.rnai
  when:
    - {name: '^d2[a-z]*genedepscores|^rnai|rnai(scores|geneeffects?)?$', matrix: true}
- what: Other Project Score or DEMETER2 file
  unused: only their gene scores are read
  when:
    - {path: *project-score, name: 'guide|replicate|logfold|copynumber|essential|genes$'}
    - {path: demeter, name: '^sampleinfo|^ccle'}
    - name: '^(hp|cl)datacomb|^d2(combined|achilles|drive)'
- what: Guides of a further library
  unused: guides are scored for the primary library only
  when:
    - name: '^(ky|humagne)(guidemap|logfoldchange)'
- what: Read counts of guides
  role: screens.read_counts
  when:
    - {header: [[sgRNA, guide, guide_id, sgRNA_id, gRNA], [gene, gene_symbol]], counts: true}
    - {name: readcounts, counts: true}
- what: Other DepMap file
  unused: no analysis reads it
  when:
    - name: 'gene(dependency|fdr)|geneeffect(unscaled|uncorrected)|naivegenescore|readcounts'
    - name: '^crisprin(ferred|itial)|^crispr(screenmap|datasetsources)|^media$|^modelcondition'
    - name: 'failures$|failing$|efficacy|growthrate|droppedguides|highvariance|sequenceqc'
    - name: '^(achilles|crispr)(commonessentials|essentialgenes)|^pandependent'
    - name: '^omics.*(profiles?|signatures|loh)$|^omics(fusion|guide|absolute|cnsegments)'
    - name: 'expectedcount|effectivelength|genesetenrichment|^omicsexpressiontranscript'
    - name: '^ccle.*(fusions|segment|rnaseq|conserving|cons$)'
    - name: 'repurposing|^(primary|secondary)screen'

- what: DepMap gene effects by screen
  role: screens.gene_effect
  when: [{name: '^screengeneeffect', matrix: true}]
- what: Avana gene effects
  role: screens.gene_effect
  when: [{name: '^(achilles|avana)geneeffect$', matrix: true}]
- what: Avana gene effects by another method
  role: screens.gene_effect
  when: [{name: '^(achilles|avana)(naive)?geneeffect', matrix: true}]
- what: DepMap gene effects merged over libraries
  role: screens.gene_effect
  when: [{name: '^crisprgeneeffect', matrix: true}]
- what: Gene effects
  role: screens.gene_effect
  when: [{name: geneeffect, matrix: true}]
- what: Log fold changes of guides
  role: screens.guide_lfc
  when:
    - {name: 'logfoldchange|guidelfc|^lfc$', matrix: true}
- what: Guide map
  role: screens.guide_map
  when:
    - header: [[sgRNA, guide], [gene], [genome_alignment, n_alignments]]
    - {name: 'guide.*map', header: [[sgRNA, guide], [gene]]}
- what: Replicate map
  role: screens.replicate_map
  when:
    - header:
        - [SequenceID, replicate_ID, replicate]
        - &line [ModelID, DepMap_ID, Broad_ID, cell_line_name, cell_line]
- what: Screen quality report
  role: screens.confounders
  when:
    - header: [[ScreenID], [ScreenNNMD]]
    - {name: '^achillesmetadata|confounder', header: [*line]}
- what: Cell lines' mutation matrix
  role: screens.mutations
  when:
    - {name: 'mutations.*(hotspot|damaging)', matrix: true}
- what: Cell lines' mutations
  role: screens.mutations
  when:
    - header: [*line, [Gene, Hugo_Symbol], [ProteinChange, Variant_Classification, VariantInfo]]
    - {name: mutation, header: [*line, [Gene, Hugo_Symbol]]}
    - {name: mutation, matrix: true, text: 'ACH-\d{6}'}
- what: Cell lines
  role: screens.models
  when:
    - header: [*line, [OncotreeLineage, lineage, StrippedCellLineName, CCLEName]]
- what: Expression of protein-coding genes
  role: screens.expression
  when:
    - name: '^omicsexpression(proteincodinggenestpmlogp1|tpmlogp1humanproteincodinggenes)$'
      matrix: true
    - {name: '^ccleexpression$', matrix: true}
- what: Expression
  role: screens.expression
  when: [{name: expression, matrix: true}]
- what: Copy number of genes
  role: screens.copy_number
  when: [{name: '^(omicscngene(wgs)?|cclegenecn)$', matrix: true}]
- what: Copy number
  role: screens.copy_number
  when: [{name: 'cngene|genecn|copynumber', matrix: true}]
- what: Non-essential controls
  role: screens.nonessentials
  when: [{name: nonessential}]
- what: Common essential controls
  role: screens.common_essentials
  when: [{name: 'commonessential|^essentialgenes$'}]
- what: Paralogs
  role: screens.paralogs
  when:
    - {name: 'paralog', text: '\A[^\n]*[\t,;]'}
    - header: [[Human paralogue associated gene name, Human paralogue gene stable ID]]
- what: Related genes
  role: screens.related_genes
  when:
    - header: [[target], [partner]]
    - name: '^related(genes|entities)'

# Notes on genes

- what: Target development levels (Pharos)
  role: gene_notes
  when: [{header: [[Gene name, Symbol, Gene], &level [idgTDL, TDL, Target Development Level]]}]
  options: {columns: *level}
- what: The druggable genome
  role: gene_notes
  when: [{header: [[druggability_tier]]}]
  options: {columns: [druggability_tier, small_mol_druggable, bio_druggable]}
- what: Notes on genes
  role: gene_notes
  when: [{name: '^genenotes'}]

# Genes

- what: Cancer Gene Census
  role: genes.labels
  when:
    - header: [[Gene Symbol], [Role in Cancer, Tumour Types(Somatic)]]
    - {name: census, header: [[Gene Symbol], [Tier]]}
- what: IntOGen driver genes
  role: genes.labels
  when:
    - header: [[SYMBOL], [COHORT], [CANCER_TYPE], [METHODS]]
- what: Other IntOGen file
  unused: only the compendium of driver genes is read
  when: [{name: '^unfiltereddrivers'}]
- what: List of cancer genes
  role: genes.labels
  when: [{name: '^((known)?(cancer|driver)genes|labels)$'}]
- what: BioGRID interactions
  role: genes.networks
  key: biogrid
  when:
    - header: [[BioGRID Interaction ID]]
    - name: '^biogrid'
- what: HuRI interactions
  role: genes.networks
  key: huri
  when: [{name: '^huri'}]
- what: Strict ohnologs
  role: genes.ohnologs
  key: strict
  when: [{name: strict, header: &ohnologs [[Ohno1], [Ohno2]]}, {name: 'ohnolog.*strict'}]
- what: Intermediate ohnologs
  role: genes.ohnologs
  key: intermediate
  when: [{name: intermediate, header: *ohnologs}, {name: 'ohnolog.*intermediate'}]
- what: Relaxed ohnologs
  role: genes.ohnologs
  key: relaxed
  when: [{name: relaxed, header: *ohnologs}, {name: 'ohnolog.*relaxed'}]
- what: Ohnologs
  role: genes.ohnologs
  when: [{header: *ohnologs}, {name: ohnolog}]
- what: Interactions
  role: genes.networks
  when:
    - name: 'network|interactions|interactome|edges$|^ppi'
      header: [[symbol_a, gene_a, gene1, protein1, Ensembl_gene_id_a, source, from]]
- what: Reactome pathways
  role: genes.pathways
  when: [{name: reactome, path: '\.gmt\b'}]
- what: Gene sets
  role: genes.pathways
  when: [{path: '\.gmt\b'}]
- what: Publications of genes
  role: genes.publications
  when:
    - header: [[GeneID], [PubMed_ID]]
    - name: '^publication(s|counts)$'
- what: BioMart transcripts
  role: genes.transcripts
  when:
    - header:
        - [Gene stable ID, ensembl_gene_id]
        - [Transcript stable ID, ensembl_transcript_id]
        - - Gene start (bp)
          - start_position
          - Transcript length (including UTRs and CDS)
          - transcript_length
- what: gnomAD constraint
  role: genes.properties
  when: [{header: [[gene], [pLI], [mis_z], [syn_z]]}]
  options:
    group: essentiality
    id: [gene_id]
    # The other columns are the counts and intervals behind these.
    columns: [pLI, pRec, mis_z, syn_z, lof_z, oe_lof, oe_mis, oe_lof_upper]
- what: Measures of essentiality
  role: genes.properties
  when: [{header: [[RVIS, s_het, LoFtool, EvoTol, pLI]]}]
  # Bartha's table also has a list of genes that are essential in mice, which is not a measure.
  options: {group: essentiality, exclude: [Dickinson_EG]}
- what: Measures of selection
  role: genes.properties
  when:
    - header: [[dn_ds, dN/dS, dn_ds_macaque, tajima_d, tajima_d_exons, fay_wu_h, fay_wu_h_exons]]
  options: {group: evolution}

# Genomes

- what: Germline or structural variants
  unused: only somatic small variants are read
  when:
    - {path: '\.(vcf|maf)\b', name: 'germline|somaticsv|diploidsv|candidatesv'}
    - path: '\.(g|sv|cnv)\.vcf\b'
- what: Somatic calls (VCF)
  role: genomes.mutations
  when: [{text: '^(##fileformat=VCF|#CHROM\tPOS\t)'}]
- what: Somatic calls (MAF)
  role: genomes.mutations
  when: [{header: [[Tumor_Sample_Barcode], [Start_Position], [Tumor_Seq_Allele2]]}]
- what: Somatic calls (ICGC)
  role: genomes.mutations
  when: [{header: [[icgc_sample_id], [chromosome_start], [mutated_to_allele]]}]
- what: Somatic calls (ANNOVAR or dNdScv)
  role: genomes.mutations
  when:
    - header: [[Chr], [Start], [Ref], [Alt], [Func.refGene, Func.refGeneWithVer, Func.ensGene]]
    - header: [[sampleID], [chr], [pos], [ref], [mut]]
- what: Regulatory features
  role: genomes.regulatory
  when:
    - text: '^[^\t\n]+\tRegulatory_Build\t|\tID=(\w+:)?ENSR'
    - {name: 'regulat|enhancer|promoter|ccre', path: '\.(bed|gff3?)\b'}
- what: Gene annotation
  role: genomes.annotation
  when: [{text: '^([^\t\n]+\t){2}(gene|transcript|exon)\t\d+\t\d+\t'}]
- what: Cytobands
  role: genomes.cytobands
  when: [{text: '[\t,;][pq][\d.]+[\t,;](gneg|gpos)'}]
- what: Reference genome
  role: genomes.reference
  when: [{text: '\A>(chr|NC_0000)?(\d+|M|MT)\b.*\n[ACGTNacgtn]{20}'}]
- what: Mutation contexts of tumours
  role: genomes.sample_features
  when:
    - header: [['A[C>A]A']]
    - {name: '^samplefeatures', matrix: true}
- what: Sample sheet
  role: genomes.samples
  when:
    - header:
        - &sample [sample, sample_id, Tumor_Sample_Barcode, sample_name, icgc_sample_id]
        - &subtype
          - subtype
          - histology_abbreviation
          - histology
          - oncotree_code
          - cancer_type
          - tumour_type
          - tumor_type
          - diagnosis
  options:
    sample: *sample
    subtype: *subtype
    donor: [donor, donor_id, icgc_donor_id, patient_id, patient, case_id]
