# One static library for each layer, lowest first. Each defines NAME_layer and NAME_dep.
subdir('support')
subdir('diagnostics')
subdir('linkage')
subdir('formats')
