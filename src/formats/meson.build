subdir('html')

formats_sources = files(
  'common/baking.cpp', 'common/dds.cpp', 'common/losses.cpp', 'common/mesh_text.cpp', 'common/output.cpp',
  'common/pixels.cpp', 'common/shaders_json.cpp', 'common/side_names.cpp', 'common/statements.cpp',
  'common/textures.cpp', 'common/wording.cpp', 'gltf/glb.cpp', 'gltf/glb_animations.cpp', 'gltf/glb_assets.cpp',
  'gltf/glb_deformers.cpp', 'gltf/glb_file.cpp', 'gltf/glb_materials.cpp', 'gltf/glb_optics.cpp', 'gltf/glb_rig.cpp',
  'gltf/glb_tracks.cpp', 'gltf/gltf_accessor.cpp', 'gltf/gltf_animation_reader.cpp', 'gltf/gltf_material_reader.cpp',
  'gltf/gltf_mesh_reader.cpp', 'gltf/gltf_optics_reader.cpp', 'gltf/gltf_reader.cpp', 'gltf/gltf_source.cpp',
  'gltf/gltf_structure.cpp', 'html/findings.cpp', 'html/html.cpp', 'html/packing.cpp', 'html/sliders.cpp', 'mjcf/mjcf.cpp',
  'mjcf/mjcf_actuators.cpp', 'mjcf/mjcf_base.cpp', 'mjcf/mjcf_colliders.cpp', 'mjcf/mjcf_exclusions.cpp',
  'mjcf/mjcf_joints.cpp', 'mjcf/mjcf_linkage.cpp', 'mjcf/mjcf_meshes.cpp', 'mjcf/mjcf_model.cpp',
  'mjcf/mjcf_visuals.cpp', 'obj/mtl.cpp', 'obj/mtl_reader.cpp', 'obj/obj.cpp', 'obj/obj_lists.cpp',
  'obj/obj_reader.cpp', 'robots/chain_length.cpp', 'robots/drive_motion.cpp', 'robots/findings.cpp',
  'robots/joint_loads.cpp', 'robots/masses.cpp', 'robots/stance.cpp', 'stl/stl.cpp',
  'stl/stl_reader.cpp', 'sweep/sweep_csv.cpp', 'sweep/sweep_svg.cpp', 'tree/dot.cpp', 'tree/physics_json.cpp',
  'tree/scene_json.cpp', 'tree/tree_json.cpp', 'tree/tree_text.cpp', 'urdf/primitive_texcoords.cpp', 'urdf/urdf.cpp',
  'urdf/urdf_joint.cpp', 'urdf/urdf_link_reader.cpp', 'urdf/urdf_link_writer.cpp', 'urdf/urdf_lint_limits.cpp',
  'urdf/urdf_lint_masses.cpp', 'urdf/urdf_markup.cpp', 'urdf/urdf_materials.cpp', 'urdf/urdf_reader.cpp',
  'urdf/urdf_tree.cpp', 'urdf/urdf_values.cpp')
layers += static_library('daekit-formats', formats_sources, viewer_page, cpp_pch: '../pch/eigen.hpp',
  kwargs: layer_options)
