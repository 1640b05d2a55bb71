// EditorService's calls.
#pragma once

#include "server/admin/office.h"
#include "yonder/v1/editor_service.pb.h"

namespace yonder::admin {

v1::ListTablesResponse list_tables(const Office& office, const v1::ListTablesRequest& request);
v1::GetTableResponse get_table(const Office& office, const v1::GetTableRequest& request);
v1::CheckEditResponse check_edit(const Office& office, const v1::CheckEditRequest& request);
v1::ApplyEditResponse apply_edit(const Office& office, const v1::ApplyEditRequest& request);

}  // namespace yonder::admin
