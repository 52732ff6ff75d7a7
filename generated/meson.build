# Runs xsdcxx. The output goes to the build folder, where <daekit/bindings/NAME.hpp> finds it.
common_options = files('common.options')
collada_options = files('collada.options')
msim_options = files('msim.options')
script_options = {'behaviour': files('behaviour.options'), 'lods': files('lods.options'), 'recipe': files('recipe.options')}
generator = files('generate.py')
bindgen_modules = files('profile_bindings.py', 'profile_code.py', 'profile_schema.py')
member_tables = files('member_tables.py')
generated_include = include_directories('.', is_system: true)

subdir('daekit/bindings')
