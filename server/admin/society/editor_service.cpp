#include "server/admin/society/editor_service.h"

#include <mutex>

#include "server/admin/desk.h"
#include "server/admin/society/editing.h"
#include "yonder/v1/editor_service.grpc.pb.h"

namespace yonder::admin {
namespace {

class EditorService final : public v1::EditorService::CallbackService {
 public:
  explicit EditorService(Desk& desk) : desk_(desk) {}

  Reactor* ListTables(Context*, const v1::ListTablesRequest* request,
                      v1::ListTablesResponse* response) override {
    return desk_.answer(*request, response, list_tables);
  }
  Reactor* GetTable(Context*, const v1::GetTableRequest* request,
                    v1::GetTableResponse* response) override {
    return desk_.answer(*request, response, get_table);
  }
  Reactor* CheckEdit(Context*, const v1::CheckEditRequest* request,
                     v1::CheckEditResponse* response) override {
    return desk_.answer_slowly(*request, response, check_edit);
  }
  Reactor* ApplyEdit(Context* context, const v1::ApplyEditRequest* request,
                     v1::ApplyEditResponse* response) override {
    return desk_.act(*context, *request, response, [this](const Office& office, const auto& asked) {
      const std::scoped_lock lock(saving_);
      return apply_edit(office, asked);
    });
  }

 private:
  Desk& desk_;
  // Two edits that are each sound may not be so together.
  std::mutex saving_;
};

}  // namespace

rpc::NamedService make_editor_service(Desk& desk) {
  return {v1::EditorService::service_full_name(), std::make_shared<EditorService>(desk)};
}

}  // namespace yonder::admin
