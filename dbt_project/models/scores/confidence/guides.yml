models:
  - name: guides
    description: >-
      One row per gene and guide, with its agreement with its siblings and the other genes that it
      hits.
    data_tests:
      - grain: {arguments: {columns: [gene_id, guide]}}
    columns:
      - name: gene_id
        data_type: varchar
        data_tests: [{relationships: {arguments: {to: ref('genes'), field: gene_id}}}]
        description: '{{ doc("gene_id") }}'
      - name: symbol
        data_type: varchar
        description: '{{ doc("symbol") }}'
      - name: guide
        data_type: varchar
        description: The guide's sequence or name.
      - name: mean_agreement
        data_type: double
        description: Mean agreement with the gene's other guides; NULL if never compared.
      - name: mean_corr
        data_type: double
        description: Mean Pearson correlation with the gene's other guides.
      - name: rms_difference
        data_type: double
        description: >
          Root mean square difference between this guide's log fold changes and those of the gene's
          other guides.
      - name: is_most_discordant
        data_type: boolean
        description: >-
          Whether this guide has a distance_ratio above 3 or, if no guide has, the gene's lowest
          mean_agreement. Without agreement, rms_difference decides.
          NULL unless three guides were compared. Every such gene has one, however well its guides agree.
      - name: total_alignments
        data_type: integer
        description: Places in the genome that the guide matches, summed over the guide map.
      - name: n_other_genes
        data_type: bigint
        description: How many other genes the guide map gives for this guide.
      - name: other_genes
        data_type: varchar
        description: The symbols of the other genes that the guide matches, separated by commas.
      - name: distance_ratio
        data_type: double
        description: >
          How far the guide's profile lies from those of the gene's other guides, divided by how far
          they lie from each other. Each profile's mean is subtracted first.
      - name: is_discordant
        data_type: boolean
        description: >-
          Whether it is the most discordant guide, and fails the measure that picked it: a
          distance_ratio above 3, or a mean_agreement below 0.5.

unit_tests:
  - name: the_discordant_guide_is_picked_and_judged_by_one_measure
    model: guides
    given:
      - {input: ref('screened_genes'), rows: [{gene_id: g}, {gene_id: h}]}
      - input: ref('guide_map')
        format: csv
        rows: |
          gene_id,guide
          g,dead
          g,deep
          g,sound
          h,flat_1
          h,flat_2
          h,off_target
      - input: ref('guide_pairs')
        format: csv
        rows: |
          gene_id,guide_1,guide_2,agreement,mean_se,centered_se
          g,dead,deep,0.25,4,1
          g,dead,sound,0.25,1,1
          g,deep,sound,0.5,3,1
          h,flat_1,flat_2,0.25,0,1
          h,flat_1,off_target,0.5,0,16
          h,flat_2,off_target,0.5,0,16
    expect:
      format: csv
      rows: |
        guide,distance_ratio,is_most_discordant,is_discordant
        dead,1,true,true
        deep,1,false,false
        sound,1,false,false
        flat_1,0.728869,false,false
        flat_2,0.728869,false,false
        off_target,4,true,true
