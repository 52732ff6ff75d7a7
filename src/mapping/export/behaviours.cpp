#include "mapping/export/behaviours.hpp"

#include "xml/namespaces.hpp"
#include "xml/serialise.hpp"

namespace daekit::exporting {

void write_behaviours(const Behaviours* behaviours, xsd::cxx::tree::sequence<collada::extra_type>& extras) {
  if (behaviours == nullptr) return;
  for (const auto& technique : behaviours->techniques) {
    extras.push_back(collada::extra_type());
    extras.back().technique().push_back(Technique(
        std::string(behaviour_profile), xml::serialise_content(*technique->root, collada_1_5_namespace)));
  }
}

}  // namespace daekit::exporting
