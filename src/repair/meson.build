repair_sources = files(
  'aside.cpp', 'counts.cpp', 'damage.cpp', 'editing.cpp', 'findings.cpp', 'ids.cpp', 'indices.cpp',
  'lenient_parse.cpp', 'msim_numbers.cpp', 'names.cpp', 'repair.cpp', 'unused.cpp', 'survey.cpp', 'urls.cpp', 'version.cpp',
  'conform/changes.cpp', 'conform/conform.cpp', 'conform/repair_children.cpp', 'conform/repair_values.cpp',
  'markup/characters.cpp', 'markup/markup.cpp', 'markup/start_tag.cpp', 'markup/tags.cpp')
layers += static_library('daekit-repair', repair_sources, kwargs: layer_options)
