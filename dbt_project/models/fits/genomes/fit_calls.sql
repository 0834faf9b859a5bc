-- Matches each file's tumours to the sheet's samples, and left-aligns indels.
{{ fit(
    'matching and aligning calls',
    function='genomes.calls.prepare_calls',
    needs='genomes',
    reads=[source('raw', 'samples'), source('raw', 'call_labels'), source('raw', 'calls')],
    files=['genomes.reference'],
) }}
