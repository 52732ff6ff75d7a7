# The order of the inputs is that of daekit::Schema.
schema_tables = custom_target(input: [official_1_4_1_xsd, collada_xsd, official_1_5_xsd],
  output: 'schema_tables.inc',
  depend_files: files('automata.py', 'xsd.py'),
  command: [python, '-B', files('tables.py'), '@OUTPUT@', '@INPUT@'])

conform_layer = static_library('daekit-conform', schema_tables,
  files('changes.cpp', 'conform.cpp', 'content.cpp', 'dates.cpp', 'faults.cpp', 'findings.cpp', 'inspect.cpp',
        'mending.cpp', 'mending_numbers.cpp', 'model.cpp', 'plain_words.cpp', 'repair_children.cpp',
        'repair_values.cpp', 'spelling.cpp', 'values.cpp'),
  dependencies: tree_dep)
conform_dep = declare_dependency(link_with: conform_layer, dependencies: tree_dep)
