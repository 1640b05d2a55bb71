// EditorService: a designer's edits to the tables in the folder that a --dev server runs.
#pragma once

#include "server/rpc/named_service.h"

namespace yonder::admin {

class Desk;

rpc::NamedService make_editor_service(Desk& desk);

}  // namespace yonder::admin
