{{ group_dependencies(ref('lineage_tests'), 'lineage') }}
