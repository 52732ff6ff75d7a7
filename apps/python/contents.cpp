// What a scene holds, as the fields of the package's classes.
#include <daekit/linkage/poses.hpp>

#include "scenes.hpp"

namespace daekit::python {
namespace {

using namespace pybind11::literals;

template <class Item>
py::object place_of(Id<Item> id) {
  return id ? py::object(py::int_(id.index)) : py::none();
}

template <class Vector>
py::object rows_of(const std::shared_ptr<const Mesh>& mesh, const std::vector<Vector>& rows) {
  static_assert(sizeof(Vector) == Vector::SizeAtCompileTime * sizeof(float));
  return view_of(mesh, rows.empty() ? nullptr : rows.front().data(),
                 {rows.size(), Vector::SizeAtCompileTime});
}

/// These keep what they show, apart from its scene.
struct SharedMesh {
  std::shared_ptr<const Mesh> mesh;
};
struct SharedMaterial {
  std::shared_ptr<const Material> material;
};

py::object attribute_of(const SharedMesh& shared, const std::string& name) {
  const std::shared_ptr<const Mesh>& mesh = shared.mesh;
  if (name == "normals") return rows_of(mesh, mesh->normals);
  if (name == "texcoords") return rows_of(mesh, mesh->texcoords);
  return name == "colours" ? rows_of(mesh, mesh->colours) : rows_of(mesh, mesh->positions);
}

py::object indices_of(const SharedMesh& shared, std::size_t part, std::size_t corners) {
  const MeshPart& own = shared.mesh->parts.at(part);
  const std::vector<std::uint32_t>& indices = corners == 2 ? own.lines : own.triangles;
  const std::size_t width = corners == 2 ? 2 : 3;
  return view_of(shared.mesh, indices.data(), {indices.size() / width, width});
}

py::dict fields_of_material(const SharedMaterial& shared) {
  const std::shared_ptr<const Material>& material = shared.material;
  const auto colour = [&](const Eigen::Vector4d& rgba) { return view_of(material, rgba.data(), {4}); };
  py::dict textures;
  for (const auto& [name, texture] :
       {std::pair("diffuse", &material->diffuse_texture), std::pair("emission", &material->emission_texture),
        std::pair("ambient", &material->ambient_texture), std::pair("specular", &material->specular_texture),
        std::pair("normal", &material->normal_texture), std::pair("bump", &material->bump_texture),
        std::pair("opacity", &material->opacity_texture),
        std::pair("metallic_roughness", &material->metallic_roughness_texture)}) {
    if (!*texture) continue;
    const std::shared_ptr<const Image>& image = (*texture)->image;
    textures[name] = py::make_tuple(to_text(image->name), to_text(image->url),
                                    view_of(image, image->bytes.data(), {image->bytes.size()}));
  }
  return py::dict("name"_a = to_text(material->name), "diffuse"_a = colour(material->diffuse),
                  "emission"_a = colour(material->emission), "ambient"_a = colour(material->ambient),
                  "specular"_a = colour(material->specular), "shininess"_a = material->shininess,
                  "opacity"_a = material->opacity, "double_sided"_a = material->double_sided,
                  "textures"_a = textures);
}

py::tuple fields_of_mesh(const std::shared_ptr<const Mesh>& mesh) {
  const auto slot = [](const MeshPart& part) { return to_text(part.slot); };
  return py::make_tuple(SharedMesh{mesh}, to_text(mesh->name), to_list(mesh->parts, slot));
}

py::list widgets_of(const Scene& scene, std::uint32_t link) {
  const auto share_material = [](const auto& material) { return SharedMaterial{material}; };
  return to_list(scene.linkage.widgets({link}), [&](const Widget& widget) {
    return py::make_tuple(to_text(widget.name), fields_of_mesh(widget.mesh),
                          to_list(widget.materials, share_material),
                          to_array(widget.link_from_mesh.matrix()));
  });
}

py::list shapes_of(const Scene& scene, std::uint32_t link) {
  return to_list(scene.linkage.shapes({link}), [](const CollisionShape& shape) {
    return py::dict("kind"_a = to_string(shape.kind),
                    "link_from_shape"_a = to_array(shape.link_from_shape.matrix()),
                    "size"_a = to_array(shape.size), "radius"_a = shape.radius, "length"_a = shape.length,
                    "mesh"_a = shape.mesh ? py::object(fields_of_mesh(shape.mesh)) : py::none());
  });
}

py::object fields_of_mass(const std::optional<MassProperties>& mass) {
  if (!mass) return py::none();
  const double* inertia = mass->inertia ? mass->inertia->data() : nullptr;
  return py::make_tuple(mass->mass ? py::cast(*mass->mass) : py::none(), to_array(mass->com),
                        inertia != nullptr ? to_array({inertia, inertia + 9}, {3, 3}) : py::none());
}

py::dict fields_of_link(const Scene& scene, std::uint32_t index) {
  const Linkage& linkage = scene.linkage;
  const LinkId link{index};
  py::dict subframes;
  for (const Subframe& subframe : linkage.subframes(link))
    subframes[to_text(subframe.name)] = to_array(subframe.pose.matrix());
  return py::dict(
      "name"_a = to_text(linkage.name(link)), "path"_a = to_text(linkage.path(link)),
      "parent"_a = place_of(linkage.carrier(link)), "joint"_a = place_of(linkage.parent_joint(link)),
      "children"_a = to_list(linkage.children(link), place_of<Link>),
      "mass_properties"_a = fields_of_mass(linkage[link].mass_properties), "subframes"_a = subframes);
}

py::dict fields_of_joint(const Scene& scene, std::uint32_t index) {
  const Linkage& linkage = scene.linkage;
  const JointId joint{index};
  const Mobility& mobility = linkage[joint].mobility;
  py::list dofs;
  for (std::uint32_t k = 0; k < mobility.size(); ++k) {
    const Dof& dof = mobility[k];
    dofs.append(py::make_tuple(to_string(components(mobility.type())[k]), dof.lower, dof.upper,
                               dof.effort_limit, dof.velocity_limit, is_set(dof.lock),
                               linkage.coupling({joint, k}) != nullptr));
  }
  return py::dict("name"_a = to_text(linkage.name(joint)), "path"_a = to_text(linkage.path(joint)),
                  "type"_a = to_string(mobility.type()), "parent"_a = place_of(linkage.parent(joint)),
                  "child"_a = place_of(linkage.child(joint)), "is_closure"_a = linkage.is_closure(joint),
                  "dofs"_a = dofs);
}

py::object poses_of(const Scene& scene) {
  const Poses poses = world_poses(scene.linkage);
  std::vector<double> numbers;
  for (const LinkId link : scene.linkage.links()) append_rows(numbers, poses[link].matrix());
  return to_array(std::move(numbers), {poses.size(), 4, 4});
}

}  // namespace

void define_contents(py::module_& module, SceneClass& scene_class) {
  py::class_<SharedMesh>(module, "Mesh").def("attribute", attribute_of).def("indices", indices_of);
  py::class_<SharedMaterial>(module, "Material").def("fields", fields_of_material);
  scene_class.def_property_readonly("meter", [](const Scene& scene) { return scene.linkage.meter; })
      .def_property_readonly("up_axis", [](const Scene& scene) { return to_string(scene.linkage.up_axis); })
      .def_property_readonly("link_count", [](const Scene& scene) { return scene.linkage.links().size(); })
      .def_property_readonly("joint_count", [](const Scene& scene) { return scene.linkage.joints().size(); })
      .def("link", fields_of_link)
      .def("joint", fields_of_joint)
      .def("widgets", widgets_of)
      .def("shapes", shapes_of)
      .def("poses", poses_of)
      .def("values", [](const Scene& scene) { return to_array(all_values(scene.linkage)); })
      .def("value_offsets",
           [](const Scene& scene) { return to_list(value_offsets(scene.linkage), std::identity()); })
      .def("find_links",
           [](const Scene& scene, const py::str& name) {
             return to_list(scene.linkage.find_links(text_from(name)), place_of<Link>);
           })
      .def("find_joints",
           [](const Scene& scene, const py::str& name) {
             return to_list(scene.linkage.find_joints(text_from(name)), place_of<Joint>);
           })
      .def("clips", [](const Scene& scene) {
        return to_list(scene.clips, [](const Clip& clip) {
          return py::make_tuple(to_text(clip.name), clip.end - clip.start);
        });
      });
}

}  // namespace daekit::python
