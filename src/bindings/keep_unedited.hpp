// From what the classes write of a typed extra to what goes in its technique.
#pragma once

#include "xml/tree.hpp"

namespace daekit {

/// Makes whatever was read and has not been edited since as it was in its source, with its spelling,
/// prefixes, comments and white space, and with what the classes cannot hold. `written` comes from `to_tree`,
/// its objects still live, and it is in its technique. `replaced`, which may be null, is the element whose
/// place it takes.
void keep_unedited(xml::Element& written, const xml::Element* replaced);

}  // namespace daekit
