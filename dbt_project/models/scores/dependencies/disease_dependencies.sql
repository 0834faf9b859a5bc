{{ group_dependencies(ref('disease_tests'), 'disease') }}
