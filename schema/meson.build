official_schemas = subproject('collada-schema')
official_1_5_xsd = official_schemas.get_variable('collada_1_5_xsd')
official_1_4_1_xsd = official_schemas.get_variable('collada_1_4_1_xsd')

xml_xsd = files('xml.xsd')
mathml_xsd = files('mathml.xsd')
msim_xsd = files('msim_extra.xsd')
batch_xsd = files('batch.xsd')
script_schemas = {'behaviour': files('behaviour.xsd'), 'lods': files('lods.xsd'), 'recipe': files('recipe.xsd')}
scene_vocabulary = files('scene_vocabulary.xml')
collada_xsd = custom_target(input: official_1_5_xsd, output: 'collada.xsd',
  command: [python, files('apply_errata.py'), '@INPUT@', '@OUTPUT@'])

# Smaller copies of the schemas load sooner. Shader profiles and b-rep are over half of each and in few files,
# so the lean copies go without them. The mesh copies also go without all that moves, and effect parameters.
beyond_lean = ['brep', 'profile_BRIDGE', 'profile_CG', 'profile_GLES', 'profile_GLES2', 'profile_GLSL']
beyond_mesh = beyond_lean + ['animation', 'animation_clip', 'annotate', 'articulated_system', 'controller',
  'convex_mesh', 'create_2d', 'create_3d', 'create_cube', 'evaluate_scene', 'force_field', 'formula', 'init_cube',
  'init_planar', 'init_volume', 'instance_controller', 'instance_kinematics_scene', 'instance_physics_scene', 'joint',
  'kinematics_model', 'kinematics_scene', 'physics_material', 'physics_model', 'physics_scene', 'sampler1D',
  'sampler3D', 'samplerCUBE', 'samplerDEPTH', 'samplerRECT', 'setparam', 'spline']
pruned = {}
foreach version, source : {'1_4': official_1_4_1_xsd, '1_5': collada_xsd}
  foreach size, left_out : {'lean': beyond_lean, 'mesh': beyond_mesh}
    name = f'collada_@version@_@size@'
    pruned += {name: custom_target(input: source, output: [name + '.xsd', f'beyond_@name@.inc'],
      command: [python, files('prune.py'), '@INPUT@', '@OUTPUT@', left_out])}
  endforeach
endforeach
