repair_layer = static_library('daekit-repair',
  files('characters.cpp', 'markup.cpp', 'start_tag.cpp', 'tags.cpp',
    'counts.cpp', 'editing.cpp', 'findings.cpp', 'ids.cpp', 'indices.cpp', 'layout.cpp',
    'msim_numbers.cpp', 'names.cpp', 'references.cpp', 'repair.cpp', 'urls.cpp', 'version.cpp',
    'upgrade.cpp', 'upgrade_images.cpp', 'upgrade_parameters.cpp', 'upgrade_passes.cpp', 'upgrade_samplers.cpp'),
  dependencies: conform_dep)
repair_dep = declare_dependency(link_with: repair_layer, dependencies: conform_dep)
