// The descriptions of schemas, from which the package makes its classes.
#include <pybind11/stl.h>

#include <daekit/rules/profiles.hpp>

#include "call.hpp"
#include "parts.hpp"

namespace daekit::python {
namespace {

const char* name_of(ValueKind kind) {
  constexpr std::array names{"text", "boolean", "integer", "unsigned_integer", "decimal", "real"};
  return names.at(static_cast<std::size_t>(kind));
}

py::tuple compile_profiles(const Call& call, const std::vector<std::pair<std::string, std::string>>& named) {
  std::vector<ProfileSchema> schemas;
  schemas.reserve(named.size());
  for (const auto& [name, xsd] : named) schemas.push_back({name, xsd});
  return to_outcome(without_gil([&] { return load_profiles(schemas, call.read()); }),
                    [](Profiles profiles) { return py::cast(std::move(profiles)); });
}

}  // namespace

void define_schemas(py::module_& module) {
  py::class_<ValueDescription>(module, "ValueDescription")
      .def_property_readonly("kind", [](const ValueDescription& value) { return name_of(value.kind); })
      .def_readonly("is_list", &ValueDescription::is_list)
      .def_readonly("keeps_space", &ValueDescription::keeps_space)
      .def_readonly("choices", &ValueDescription::choices)
      .def("fault_in", [](const ValueDescription& value, const py::bytes& text) {
        return to_text(value.fault_in(text));
      });
  py::class_<MemberDescription>(module, "MemberDescription")
      .def_readonly("name", &MemberDescription::name)
      .def_readonly("uri", &MemberDescription::uri)
      .def_readonly("is_attribute", &MemberDescription::is_attribute)
      .def_readonly("type", &MemberDescription::type)
      .def_readonly("least", &MemberDescription::least)
      .def_readonly("most", &MemberDescription::most)
      .def_readonly("is_nillable", &MemberDescription::is_nillable)
      .def_readonly("default_value", &MemberDescription::default_value)
      .def_readonly("followers", &MemberDescription::followers);
  py::class_<TypeDescription>(module, "TypeDescription")
      .def_readonly("name", &TypeDescription::name)
      .def_readonly("uri", &TypeDescription::uri)
      .def_readonly("is_complex", &TypeDescription::is_complex)
      .def_readonly("is_open", &TypeDescription::is_open)
      .def_readonly("base", &TypeDescription::base)
      .def_readonly("value", &TypeDescription::value)
      .def_readonly("members", &TypeDescription::members);
  py::class_<SchemaDescription>(module, "SchemaDescription")
      .def_readonly("types", &SchemaDescription::types)
      .def_readonly("elements", &SchemaDescription::elements);
  py::class_<Profiles>(module, "Profiles").def("describe", describe_profile);
  module.def("describe_collada", describe_collada);
  module.def("load_profiles", compile_profiles);
}

}  // namespace daekit::python
