// The whole library `daekit-document`: validating, reading, editing, fixing and writing COLLADA.
#pragma once

#include <daekit/bindings/collada.hpp>
#include <daekit/bindings/msim_extra.hpp>
#include <daekit/bindings/order.hpp>
#include <daekit/diagnostics/catalogue.hpp>
#include <daekit/diagnostics/diagnostic.hpp>
#include <daekit/diagnostics/render.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/document/attachments.hpp>
#include <daekit/document/clone.hpp>
#include <daekit/document/document.hpp>
#include <daekit/document/editing.hpp>
#include <daekit/document/extras.hpp>
#include <daekit/document/fix.hpp>
#include <daekit/document/nodes.hpp>
#include <daekit/document/read.hpp>
#include <daekit/document/sources.hpp>
#include <daekit/document/targets.hpp>
#include <daekit/document/validate.hpp>
#include <daekit/document/write.hpp>
#include <daekit/io/input.hpp>
#include <daekit/io/monitor.hpp>
#include <daekit/io/output.hpp>
#include <daekit/io/overwriting.hpp>
#include <daekit/rules/profiles.hpp>
#include <daekit/transforms/transform.hpp>
