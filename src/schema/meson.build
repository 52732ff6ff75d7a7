# The order of the inputs is that of daekit::Schema.
schema_tables = custom_target(input: [official_1_4_1_xsd, collada_xsd, official_1_5_xsd],
  output: 'schema_tables.inc',
  depend_files: files('automata.py', 'xsd.py'),
  command: [python, '-B', files('tables.py'), '@OUTPUT@', '@INPUT@'])

schema_sources = files(
  'content.cpp', 'dates.cpp', 'describe.cpp', 'describe_value.cpp', 'faults.cpp', 'findings.cpp', 'inspect.cpp',
  'mending.cpp', 'mending_numbers.cpp', 'model.cpp', 'plain_words.cpp', 'spelling.cpp', 'values.cpp')
layers += static_library('daekit-schema', schema_sources, schema_tables, kwargs: layer_options)
