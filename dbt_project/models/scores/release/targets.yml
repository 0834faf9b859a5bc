models:
  - name: targets
    description: >
      One row per gene that is screened, altered in a tumour or has a cancer-gene probability, with its main scores.
      A score is NULL where its analysis does not cover the gene.
    data_tests: [{grain: {arguments: {columns: [gene_id]}}}]
    columns:
      - {name: gene_id, data_type: varchar, description: '{{ doc("gene_id") }}'}
      - {name: symbol, data_type: varchar, description: '{{ doc("symbol") }}'}
      - {name: name, data_type: varchar, description: HGNC's approved name.}
      - {name: ensembl_id, data_type: varchar, description: "The Ensembl gene ID, which is Open Targets' target ID."}
      - {name: entrez_id, data_type: bigint, description: The NCBI (Entrez) gene ID.}
      - name: confidence
        data_type: double
        description: >
          How far the gene's CRISPR profile can be trusted, from 0 to 1. It ranks genes, and is not
          a probability.
      - name: confidence_percentile
        data_type: double
        description: "The gene's place among the screened genes by confidence, from 0 to 1."
      - {name: needs_caution, data_type: boolean, description: '{{ doc("needs_caution") }}'}
      - name: norm_lrt
        data_type: double
        description: >
          NormLRT, a measure of selectivity. It is high when a few lines stand apart from the rest.
      - {name: dependency_class, data_type: varchar, description: '{{ doc("dependency_class") }}'}
      - {name: n_models, data_type: bigint, description: The cell lines in which the gene was screened.}
      - {name: n_dependent, data_type: bigint, description: The cell lines that need the gene.}
      - name: mean_effect
        data_type: double
        description: >
          The gene's mean effect over the cell lines. 0 is no effect, and -1 is that of a typical
          common essential gene.
      - name: strongest_lineage
        data_type: varchar
        description: >
          The lineage that most selectively depends on the gene. NULL if none does beyond chance.
      - name: lineage_effect_size
        data_type: double
        description: >
          Cohen's d of the strongest lineage against the other lines. Negative means that the
          lineage is more dependent.
      - name: lineage_fdr
        data_type: double
        description: The false discovery rate of the strongest lineage against the other lines.
      - name: predictability
        data_type: double
        description: >
          How well the lines' features predict the gene's effects, as a correlation on held-out
          lines.
      - name: top_biomarker
        data_type: varchar
        description: >
          The feature that best marks the lines that need the gene. Read it with
          `biomarker_direction`. NULL if no feature is supported, or if the effect appears in lines
          that do not express the gene.
      - name: cancer_probability
        data_type: double
        description: >
          The probability that the gene is a cancer gene, from a model that never saw its label.
      - name: is_known_cancer_gene
        data_type: boolean
        description: Whether the gene is on the release's list of known cancer genes (`labels`).
      - name: is_cancer_candidate
        data_type: boolean
        description: >
          Whether the gene is on the shortlist of likely cancer genes that are not yet known.
      - {name: publications, data_type: bigint, description: The number of papers on the gene.}
      - name: published_confidence
        data_type: double
        description: "The confidence by DepMap's published method, on which `confidence` builds."
      - {name: biomarker_fdr, data_type: double, description: The false discovery rate of the top biomarker.}
      - name: closest_paralog
        data_type: varchar
        description: >
          The symbol of the gene's paralog with the highest sequence identity, or of its first
          paralog if no identity is given.
      - name: n_paralogs
        data_type: bigint
        description: >
          The number of the gene's paralogs. NULL if the release lists no paralogs at all.
      - name: combined_probability
        data_type: double
        description: >
          The probability that the gene is a cancer gene, with the cohort's mutations as evidence
          too.
      - name: n_mutated_donors
        data_type: bigint
        description: The cohort's donors with a non-silent coding call in the gene.
      - name: mutated_share
        data_type: double
        description: The share of the cohort's profiled donors in whom the gene is mutated.
      - name: is_driver
        data_type: boolean
        description: Whether the gene is a driver in any subtype or in the whole cohort.
      - name: driver_subtypes
        data_type: varchar
        description: "The subtypes in which the gene is a driver, the most often mutated first."
      - name: most_mutated_subtype
        data_type: varchar
        description: >
          The subtype, of ten donors or more, in which the gene is most often mutated. It need not
          be a driver there.
      - name: most_mutated_share
        data_type: double
        description: >
          The share of donors in whom the gene is mutated, in the subtype where that share is
          highest.
      - {name: caution_reason, data_type: varchar, description: '{{ doc("caution_reason") }}'}
      - {name: is_unexpressed_effect, data_type: boolean, description: '{{ doc("is_unexpressed_effect") }}'}
      - name: biomarker_direction
        data_type: varchar
        description: >
          What the lines that need the gene have of the top biomarker. It is `high` or `low` for a
          measurement, and `present` or `absent` for a mutation. A lineage or disease is always
          `present`.
      - name: strongest_disease
        data_type: varchar
        description: >
          The disease that most selectively depends on the gene. NULL if none does beyond chance.
      - name: disease_effect_size
        data_type: double
        description: >
          Cohen's d of the strongest disease against the other lines. Negative means that the
          disease is more dependent.
      - name: disease_fdr
        data_type: double
        description: The false discovery rate of the strongest disease against the other lines.
      - name: top_drug
        data_type: varchar
        description: >
          The drug whose response best follows the gene's effects, from scores.drug_associations. A
          supported drug that is known to target the gene comes first. NULL if none is supported.
      - name: drug_correlation
        data_type: double
        description: The partial correlation of the top drug's response with the gene's effect.
      - name: drug_fdr
        data_type: double
        description: The false discovery rate of the top drug's correlation with the gene.
      - {name: is_drug_target, data_type: boolean, description: Whether the gene is a listed target of its top drug.}
      - name: n_altered_donors
        data_type: bigint
        description: >
          The cohort's donors in whom the gene is mutated, amplified, deleted or fused. NULL if none
          was profiled for it.
      - name: altered_share
        data_type: double
        description: >
          The share of the cohort's profiled donors in whom the gene is altered. Where it is NULL,
          scores.altered_genes says why.
      - name: n_amplified_donors
        data_type: bigint
        description: >
          The donors in whom the gene is amplified. NULL if none was tested for copy number in it.
      - name: amplified_share
        data_type: double
        description: >
          Of the donors tested for copy number, the share in whom the gene is amplified.
      - name: n_deleted_donors
        data_type: bigint
        description: >
          The donors in whom the gene is deleted. NULL if none was tested for copy number in it.
      - name: deleted_share
        data_type: double
        description: "Of the donors tested for copy number, the share in whom the gene is deleted."
      - name: n_fused_donors
        data_type: bigint
        description: >
          The donors in whom the gene is fused. NULL if none was tested for fusions in it.
      - name: fused_share
        data_type: double
        description: "Of the donors tested for fusions, the share in whom the gene is fused."

unit_tests:
  - name: targets_name_only_the_lineages_and_biomarkers_that_hold_up
    model: targets
    given:
      - input: ref('genes')
        rows: [{gene_id: good}, {gene_id: chance}, {gene_id: confounded}, {gene_id: unscreened}, {gene_id: unscored}]
      - input: ref('gene_confidence')
        rows: [{gene_id: good}, {gene_id: chance}, {gene_id: confounded, is_unexpressed_effect: true}]
      - input: ref('marking_features')
        rows: [{gene_id: good, rank: 1, state: low}, {gene_id: good, rank: 2}, {gene_id: confounded, rank: 1, state: high}]
      - input: ref('disease_dependencies')
        rows: [{gene_id: good, disease: Melanoma, is_selective: true}, {gene_id: confounded, disease: Melanoma, is_selective: true}]
      - input: ref('dependencies')
        rows: [{gene_id: good, n_models: 36}, {gene_id: chance, n_models: 36}, {gene_id: confounded, n_models: 36}]
      - input: ref('biomarkers')
        rows:
          - {gene_id: good, rank: 1, feature: x, is_supported: true}
          - {gene_id: good, rank: 2, feature: z, is_supported: true}
          - {gene_id: chance, rank: 1, feature: x, is_supported: false}
          - {gene_id: confounded, rank: 1, feature: x, is_supported: true}
      - input: ref('drug_associations')
        rows:
          - {gene_id: good, drug: inhibitor, is_supported: true, is_target: true, p_value: 0.0001}
          - {gene_id: good, drug: downstream, is_supported: true, is_target: false, p_value: 0.00001}
          - {gene_id: chance, drug: inhibitor, is_supported: false, is_target: true}
      - input: ref('paralogs')
        rows: [{gene_id: good, paralog_symbol: A, identity: 30}, {gene_id: good, paralog_symbol: B, identity: 80}]
      - input: ref('lineage_dependencies')
        rows:
          - {gene_id: good, lineage: Lung, effect_size: -1, is_selective: true}
          - {gene_id: good, lineage: Skin, effect_size: -2, is_selective: true}
          - {gene_id: chance, lineage: Skin, effect_size: -3, is_selective: false}
      - input: ref('alteration_shares')
        rows:
          - {gene_id: chance, subtype: all, n_altered: 0, n_amplified: 0}
          - {gene_id: unscored, subtype: all, n_altered: 0, n_amplified: 0}
      - input: ref('mutated_genes')
        rows:
          - {gene_id: good, subtype: all, n_donors: 50, n_mutated: 9, mutated_share: 0.18, is_driver: false}
          - {gene_id: good, subtype: A, n_donors: 20, mutated_share: 0.25, is_driver: true}
          - {gene_id: good, subtype: B, n_donors: 1, mutated_share: 1}
          - {gene_id: unscreened, subtype: all, n_donors: 5, n_mutated: 4, is_driver: false}
          - {gene_id: unscreened, subtype: share unknown, n_donors: 20}
      - input: ref('profiled_donors')
        rows:
          - {subtype: all, gene_id: chance, n_donors: 50}
          - {subtype: all, gene_id: confounded, n_donors: 0}
          - {subtype: all, gene_id: unscreened, n_donors: 5}
      - input: ref('cancer_genes')
        rows: [{gene_id: unscreened, probability: 0.5}]
    expect:
      format: csv
      rows: |
        gene_id,n_mutated_donors,mutated_share,most_mutated_subtype,is_driver,strongest_lineage,top_biomarker,closest_paralog,cancer_probability,biomarker_direction,strongest_disease,top_drug,n_amplified_donors
        good,9,0.18,A,true,Skin,x,B,,low,Melanoma,inhibitor,
        chance,0,0,,false,,,,,,,,0
        confounded,,,,,,,,,,,,
        unscreened,4,,,false,,,,0.5,,,,
