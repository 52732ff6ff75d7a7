// For the library `daekit-document` alone.
#include "document/load_checks.hpp"

const daekit::LoadChecks* daekit::load_checks() { return nullptr; }
