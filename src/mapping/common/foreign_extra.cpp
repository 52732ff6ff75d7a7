#include "mapping/common/foreign_extra.hpp"

#include "schema/model.hpp"
#include "xml/namespaces.hpp"

namespace daekit {

bool declares_id(const xml::Element& element) {
  return element.full_name().uri == collada_1_5_namespace && element.find_attribute("id") &&
         schema::global_element(Schema::collada_1_4, element.name()) != nullptr;
}

}  // namespace daekit
