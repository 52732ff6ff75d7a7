pipeline_sources = files('companions.cpp', 'convert.cpp', 'fix.cpp', 'posing.cpp', 'posing_names.cpp')
pipeline_sources += files('findings.cpp', 'reading.cpp', 'source.cpp', 'validate.cpp')
pipeline_uses = [mapping_dep, rules_dep, formats_dep]
pipeline_layer = static_library('daekit-pipeline', pipeline_sources, dependencies: pipeline_uses)
pipeline_dep = declare_dependency(link_with: pipeline_layer, dependencies: pipeline_uses)
