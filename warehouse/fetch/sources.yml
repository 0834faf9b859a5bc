# What `oncomart fetch` can download. A new release is a new entry here.
#
# datasets: one provider's files, saved in `folder`. They are either `files` of a figshare
#   `article`, or `downloads` by address; `member` picks one file out of a zip archive, and
#   `last_line` is the line that ends a whole answer. Two datasets of one folder exclude each
#   other, as two releases do, unless they differ in `series`.
# sources: the names that the command takes, each a list of datasets.

sources:
  depmap-20q2: [hgnc, depmap-20q2, project-score, demeter2]
  depmap-22q2: [hgnc, depmap-22q2, project-score, demeter2]
  # From 22Q4 ScreenGeneEffect.csv holds the Project Score screens too.
  depmap-22q4: [hgnc, depmap-22q4, demeter2]
  depmap-23q2: [hgnc, depmap-23q2, demeter2]
  depmap-23q4: [hgnc, depmap-23q4, demeter2]
  depmap-24q2: [hgnc, depmap-24q2, demeter2]
  depmap-24q4: [hgnc, depmap-24q4, demeter2]
  project-score: [project-score]
  demeter2: [demeter2]
  hgnc: [hgnc]
  genes: [hgnc, intogen, gnomad, biogrid, huri, reactome, gene2pubmed]
  notes: [hgnc, druggable-genome, paralogs]
  grch37: [ensembl-grch37, cytobands-grch37]
  grch38: [ensembl-grch38, cytobands-grch38]
  # Apart from those, since their licence is narrower.
  chains: [chain-to-grch37, chain-to-grch38]
  signatures-grch37: [signatures-grch37]
  signatures-grch38: [signatures-grch38]
  signatures-grch37-exome: [signatures-grch37-exome]
  signatures-grch38-exome: [signatures-grch38-exome]
  gdsc: [gdsc]
  prism: [prism]

datasets:
  depmap-20q2:
    title: DepMap 20Q2 Public (Broad Institute)
    licence: CC BY 4.0
    folder: depmap
    article: 12280541
    files:
      - sample_info.csv
      - common_essentials.csv
      - nonessentials.csv
      - Achilles_guide_map.csv
      - Achilles_replicate_map.csv
      - Achilles_gene_effect.csv
      - CCLE_expression.csv
      - CCLE_gene_cn.csv
      - CCLE_mutations.csv
      - Achilles_logfold_change.csv
  depmap-22q2:
    title: DepMap 22Q2 Public (Broad Institute)
    licence: CC BY 4.0
    folder: depmap
    article: 19700056
    files:
      - sample_info.csv
      - Achilles_metadata.csv
      - common_essentials.csv
      - nonessentials.csv
      - Achilles_guide_map.csv
      - Achilles_replicate_map.csv
      - Achilles_gene_effect.csv
      - CCLE_expression.csv
      - CCLE_gene_cn.csv
      - CCLE_mutations.csv
      - Achilles_logfold_change.csv
  depmap-22q4: &by-screen
    title: DepMap 22Q4 Public (Broad Institute)
    licence: CC BY 4.0
    folder: depmap
    article: 21637199
    files:
      - Model.csv
      - AchillesScreenQCReport.csv
      - AchillesCommonEssentialControls.csv
      - AchillesNonessentialControls.csv
      - AvanaGuideMap.csv
      - ScreenSequenceMap.csv
      - ScreenGeneEffect.csv
      - OmicsExpressionProteinCodingGenesTPMLogp1.csv
      - OmicsCNGene.csv
      - OmicsSomaticMutationsMatrixHotspot.csv
      - OmicsSomaticMutationsMatrixDamaging.csv
      - AvanaLogfoldChange.csv
  depmap-23q2: {<<: *by-screen, title: DepMap 23Q2 Public (Broad Institute), article: 22765112}
  depmap-23q4: {<<: *by-screen, title: DepMap 23Q4 Public (Broad Institute), article: 24667905}
  depmap-24q2: {<<: *by-screen, title: DepMap 24Q2 Public (Broad Institute), article: 25880521}
  depmap-24q4: {<<: *by-screen, title: DepMap 24Q4 Public (Broad Institute), article: 27993248}
  project-score:
    title: Project Score (Wellcome Sanger Institute), processed with Chronos by DepMap
    licence: CC BY 4.0 on figshare; the Sanger Institute's data usage policy covers the screens
    folder: project-score
    article: 14461980
    files: [gene_effect.csv]
  demeter2:
    title: DEMETER2 combined RNAi (Broad Institute, Novartis DRIVE, Marcotte and others)
    licence: CC BY 4.0
    folder: demeter2
    article: 6025238
    files: [D2_combined_gene_dep_scores.csv]
  gdsc:
    title: GDSC2 drug response, release 8.5 (Wellcome Sanger Institute)
    licence: >-
      The Sanger Institute's data usage policy. For internal research and teaching;
      no resale or commercial services
    folder: gdsc
    downloads:
      GDSC2_fitted_dose_response_27Oct23.xlsx:
        url: https://cog.sanger.ac.uk/cancerrxgene/GDSC_release8.5/GDSC2_fitted_dose_response_27Oct23.xlsx
      screened_compounds_rel_8.5.csv:
        url: https://cog.sanger.ac.uk/cancerrxgene/GDSC_release8.5/screened_compounds_rel_8.5.csv
  prism:
    title: PRISM Repurposing 19Q4, secondary screen (Broad Institute)
    licence: CC BY 4.0
    folder: prism
    article: 9393293
    files:
      - secondary-screen-dose-response-curve-parameters.csv
      - secondary-screen-replicate-collapsed-treatment-info.csv

  hgnc:
    title: HGNC complete set
    licence: CC0 1.0
    folder: hgnc
    downloads:
      hgnc_complete_set.txt:
        url: https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt
  intogen:
    title: IntOGen driver genes, September 2024
    licence: CC0 1.0
    folder: intogen
    downloads:
      Compendium_Cancer_Genes.tsv:
        url: https://www.intogen.org/download?file=IntOGen-Drivers-20240920.zip
        member: Compendium_Cancer_Genes.tsv
  gnomad:
    title: gnomAD 2.1.1 gene constraint
    licence: CC0 1.0
    folder: gnomad
    downloads:
      gnomad.v2.1.1.lof_metrics.by_gene.txt.bgz:
        url: https://storage.googleapis.com/gcp-public-data--gnomad/release/2.1.1/constraint/gnomad.v2.1.1.lof_metrics.by_gene.txt.bgz
  biogrid:
    title: BioGRID human interactions, latest release
    licence: MIT
    folder: biogrid
    downloads:
      BIOGRID-ORGANISM-Homo_sapiens.tab3.txt:
        url: https://downloads.thebiogrid.org/Download/BioGRID/Latest-Release/BIOGRID-ORGANISM-LATEST.tab3.zip
        member: BIOGRID-ORGANISM-Homo_sapiens-*.tab3.txt
  huri:
    title: Human Reference Interactome (Luck and others, 2020)
    licence: CC BY 4.0
    folder: huri
    downloads:
      HuRI.tsv:
        url: https://interactome-atlas.org/data/HuRI.tsv
  reactome:
    title: Reactome pathways, latest release
    licence: CC0 1.0
    folder: reactome
    downloads:
      ReactomePathways.gmt:
        url: https://reactome.org/download/current/ReactomePathways.gmt.zip
        member: ReactomePathways.gmt
  gene2pubmed:
    title: NCBI gene2pubmed, latest release
    licence: Public domain
    folder: ncbi
    downloads:
      gene2pubmed.gz:
        url: https://ftp.ncbi.nlm.nih.gov/gene/DATA/gene2pubmed.gz
  druggable-genome:
    title: The druggable genome (Finan and others, 2017), as ChEMBL's tractability pipeline has it
    licence: The terms of the article, in Science Translational Medicine
    folder: notes
    downloads:
      druggable_genome.csv:
        url: https://raw.githubusercontent.com/chembl/tractability_pipeline_v2/4d30d28e6459284c6d54290be78501b56daad75c/ot_tractability_pipeline_v2/data/druggable_genome.csv
  paralogs:
    title: Ensembl's paralogs of protein-coding genes, latest release
    licence: No restrictions
    folder: notes
    series: paralogs
    downloads:
      paralogs.tsv:
        last_line: "[success]"
        url: https://www.ensembl.org/biomart/martservice?query=%3CQuery%20virtualSchemaName%3D%22default%22%20formatter%3D%22TSV%22%20header%3D%221%22%20uniqueRows%3D%221%22%20completionStamp%3D%221%22%3E%3CDataset%20name%3D%22hsapiens_gene_ensembl%22%3E%3CFilter%20name%3D%22biotype%22%20value%3D%22protein_coding%22%2F%3E%3CAttribute%20name%3D%22ensembl_gene_id%22%2F%3E%3CAttribute%20name%3D%22external_gene_name%22%2F%3E%3CAttribute%20name%3D%22hsapiens_paralog_ensembl_gene%22%2F%3E%3CAttribute%20name%3D%22hsapiens_paralog_associated_gene_name%22%2F%3E%3CAttribute%20name%3D%22hsapiens_paralog_perc_id%22%2F%3E%3C%2FDataset%3E%3C%2FQuery%3E

  ensembl-grch37:
    title: Ensembl genes and Regulatory Build, GRCh37
    licence: No restrictions
    folder: ensembl
    downloads:
      Homo_sapiens.GRCh37.87.gtf.gz:
        url: https://ftp.ensembl.org/pub/grch37/release-87/gtf/homo_sapiens/Homo_sapiens.GRCh37.87.gtf.gz
      homo_sapiens.GRCh37.Regulatory_Build.regulatory_features.20180925.gff.gz:
        url: https://ftp.ensembl.org/pub/grch37/release-99/regulation/homo_sapiens/homo_sapiens.GRCh37.Regulatory_Build.regulatory_features.20180925.gff.gz
  ensembl-grch38:
    title: Ensembl 110 genes and Regulatory Build, GRCh38
    licence: No restrictions
    folder: ensembl
    downloads:
      Homo_sapiens.GRCh38.110.gtf.gz:
        url: https://ftp.ensembl.org/pub/release-110/gtf/homo_sapiens/Homo_sapiens.GRCh38.110.gtf.gz
      homo_sapiens.GRCh38.Regulatory_Build.regulatory_features.20221007.gff.gz:
        url: https://ftp.ensembl.org/pub/release-110/regulation/homo_sapiens/homo_sapiens.GRCh38.Regulatory_Build.regulatory_features.20221007.gff.gz
  cytobands-grch37:
    title: UCSC cytobands, hg19
    licence: Free for any use
    folder: ucsc
    downloads:
      cytoBand.txt.gz:
        url: https://hgdownload.soe.ucsc.edu/goldenPath/hg19/database/cytoBand.txt.gz
  cytobands-grch38:
    title: UCSC cytobands, hg38
    licence: Free for any use
    folder: ucsc
    downloads:
      cytoBand.txt.gz:
        url: https://hgdownload.soe.ucsc.edu/goldenPath/hg38/database/cytoBand.txt.gz
  chain-to-grch37:
    title: UCSC liftOver chain, hg38 to hg19
    licence: Free for non-commercial use; other use needs a licence from UCSC
    folder: ucsc
    series: chain-to-grch37
    downloads:
      hg38ToHg19.over.chain.gz:
        url: https://hgdownload.soe.ucsc.edu/goldenPath/hg38/liftOver/hg38ToHg19.over.chain.gz
  chain-to-grch38:
    title: UCSC liftOver chain, hg19 to hg38
    licence: Free for non-commercial use; other use needs a licence from UCSC
    folder: ucsc
    series: chain-to-grch38
    downloads:
      hg19ToHg38.over.chain.gz:
        url: https://hgdownload.soe.ucsc.edu/goldenPath/hg19/liftOver/hg19ToHg38.over.chain.gz

  signatures-grch37:
    title: COSMIC 3.4 substitution signatures for GRCh37 genomes (Wellcome Sanger Institute)
    licence: &cosmic >-
      COSMIC's terms. Free for academic use with credit; commercial use needs a licence;
      do not pass the file on
    folder: cosmic
    downloads:
      COSMIC_v3.4_SBS_GRCh37.txt:
        url: https://cancer.sanger.ac.uk/signatures/documents/2123/COSMIC_v3.4_SBS_GRCh37.txt
  signatures-grch37-exome:
    title: COSMIC 3.4 substitution signatures for GRCh37 exomes, as SigProfilerAssignment has them
    licence: *cosmic
    folder: cosmic
    downloads:
      COSMIC_v3.4_SBS_GRCh37_exome.txt:
        url: https://raw.githubusercontent.com/AlexandrovLab/SigProfilerAssignment/308ea01dce1ba1136aac6f2246f535284b5234d8/SigProfilerAssignment/data/Reference_Signatures/GRCh37/COSMIC_v3.4_SBS_GRCh37_exome.txt
  signatures-grch38:
    title: COSMIC 3.4 substitution signatures for GRCh38 genomes (Wellcome Sanger Institute)
    licence: *cosmic
    folder: cosmic
    downloads:
      COSMIC_v3.4_SBS_GRCh38.txt:
        url: https://cancer.sanger.ac.uk/signatures/documents/2124/COSMIC_v3.4_SBS_GRCh38.txt
  signatures-grch38-exome:
    title: COSMIC 3.4 substitution signatures for GRCh38 exomes, as SigProfilerAssignment has them
    licence: *cosmic
    folder: cosmic
    downloads:
      COSMIC_v3.4_SBS_GRCh38_exome.txt:
        url: https://raw.githubusercontent.com/AlexandrovLab/SigProfilerAssignment/308ea01dce1ba1136aac6f2246f535284b5234d8/SigProfilerAssignment/data/Reference_Signatures/GRCh38/COSMIC_v3.4_SBS_GRCh38_exome.txt
