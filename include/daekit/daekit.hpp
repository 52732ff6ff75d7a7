// The whole library. With the generated bindings it takes some seconds to compile, so a large program does
// better to include the headers that each file uses.
#pragma once

#include <daekit/bindings/collada.hpp>
#include <daekit/bindings/msim_extra.hpp>
#include <daekit/bindings/order.hpp>
#include <daekit/diagnostics/catalogue.hpp>
#include <daekit/document/extras.hpp>
#include <daekit/document/write.hpp>
#include <daekit/formats/reports.hpp>
#include <daekit/formats/sweep.hpp>
#include <daekit/formats/writers.hpp>
#include <daekit/linkage/linkage.hpp>
#include <daekit/mapping/export.hpp>
#include <daekit/mapping/load.hpp>
#include <daekit/mapping/views.hpp>
#include <daekit/pipeline/convert.hpp>
#include <daekit/pipeline/fix.hpp>
#include <daekit/pipeline/load.hpp>
#include <daekit/pipeline/posing.hpp>
#include <daekit/pipeline/read.hpp>
#include <daekit/pipeline/validate.hpp>
