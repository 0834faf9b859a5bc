-- Matches the tumours of each file of alterations to the sheet's samples.
{{ fit(
    'matching alterations',
    function='alterations.samples.match_samples',
    needs=['genomes.copy_number', 'genomes.fusions', 'genomes.structural_variants'],
    reads=[ref('listed_samples'), source('raw', 'alteration_labels')],
) }}
