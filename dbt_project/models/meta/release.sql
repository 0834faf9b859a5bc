{{ written_by() }}
