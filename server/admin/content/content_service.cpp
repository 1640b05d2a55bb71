#include "server/admin/content/content_service.h"

#include <fmt/format.h>

#include <algorithm>

#include "server/admin/content/leftovers.h"
#include "server/admin/desk.h"
#include "server/admin/live/questions.h"
#include "server/reload/reloader.h"
#include "yonder/v1/content_service.grpc.pb.h"

namespace yonder::admin {
namespace {

// A status travels as metadata, of which clients take 8 KiB, and its text may triple in size.
constexpr std::size_t max_explanation_bytes = 2000;

v1::ReloadResult on_the_wire(ReloadResult result) {
  switch (result) {
    case ReloadResult::adopted: return v1::RELOAD_RESULT_ADOPTED;
    case ReloadResult::unchanged: return v1::RELOAD_RESULT_UNCHANGED;
    case ReloadResult::checked: return v1::RELOAD_RESULT_CHECKED;
    case ReloadResult::refused: return v1::RELOAD_RESULT_REFUSED;
    case ReloadResult::busy: return v1::RELOAD_RESULT_BUSY;
    case ReloadResult::partial: return v1::RELOAD_RESULT_PARTIAL;
  }
  return v1::RELOAD_RESULT_UNSPECIFIED;
}

void write(const formats::Diagnostic& diagnostic, v1::ContentProblem& out) {
  out.set_file(diagnostic.file);
  out.set_line(diagnostic.line);
  out.set_message(diagnostic.message);
}

void write(const ReloadReport& report, v1::ReloadReport& out) {
  out.set_result(on_the_wire(report.result));
  out.set_fingerprint(report.fingerprint);
  for (const std::string& reason : report.reasons) out.add_reasons(reason);
  for (const formats::Diagnostic& error : report.errors) write(error, *out.add_errors());
  for (const formats::Diagnostic& warning : report.warnings) write(warning, *out.add_warnings());
  for (const std::string& name : report.removed) out.add_removed(name);
  out.set_processes(report.processes);
  out.set_took_ms(std::chrono::ceil<std::chrono::milliseconds>(report.took).count());
  out.set_number(report.number);
}

void throw_unless_it_succeeded(const ReloadReport& report) {
  if (report.reasons.empty()) return;
  std::vector<std::string> parts = report.reasons;
  for (const formats::Diagnostic& error : report.errors) parts.push_back(to_string(error, "error"));
  const bool refused = report.result == ReloadResult::refused;
  std::string explanation = refused ? "nothing was changed" : "the reload was not seen through";
  for (const std::string& part : parts) {
    const bool fits = explanation.size() + part.size() <= max_explanation_bytes;
    explanation += "; " + (fits ? part : "and more");
    if (!fits) break;
  }
  throw Rejection(refused ? grpc::StatusCode::FAILED_PRECONDITION : grpc::StatusCode::ABORTED,
                  explanation);
}

Pending<v1::ReloadResponse> await(const Office& office, std::shared_future<ReloadReport> reload) {
  const auto look =
      [&office, outcome = std::move(reload)]() -> std::variant<v1::ReloadResponse, std::string> {
    if (outcome.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      return "the reload is still under way";
    throw_unless_it_succeeded(outcome.get());
    v1::ReloadResponse response;
    write(outcome.get(), *response.mutable_report());
    for (const ShardEntry& shard : office.database.registry->shards())
      response.set_generation(std::max(response.generation(), shard.generation));
    return response;
  };
  return {look, 4 * longest_reload_stage};
}

v1::GetContentResponse describe(const Office& office, const Reloader& reloader) {
  v1::GetContentResponse response;
  response.set_fingerprint(office.world.content().fingerprint);
  for (const auto& [process, silence] : office.database.noticeboard->processes()) {
    v1::ProcessContent& out = *response.add_processes();
    out.set_name(process.name);
    out.set_role(process.role);
    out.set_fingerprint(process.fingerprint);
    out.set_silence_ms(silence.count());
  }
  if (const auto last = reloader.last_report()) write(*last, *response.mutable_last_reload());
  return response;
}

class ContentService : public v1::ContentService::CallbackService {
 public:
  ContentService(Desk& desk, Reloader& reloader) : desk_(desk), reloader_(reloader) {}

  Reactor* Reload(Context* context, const v1::ReloadRequest* request,
                  v1::ReloadResponse* response) override {
    return desk_.act(*context, *request, response,
                     [&reloader = reloader_](const Office& office, const v1::ReloadRequest& asked) {
                       return await(office, reloader.reload(asked.check_only()));
                     });
  }

  Reactor* GetContent(Context*, const v1::GetContentRequest* request,
                      v1::GetContentResponse* response) override {
    return desk_.answer(*request, response,
                        [&reloader = reloader_](const Office& office, const auto&) {
                          return describe(office, reloader);
                        });
  }

  Reactor* ListLeftovers(Context*, const v1::ListLeftoversRequest* request,
                         v1::ListLeftoversResponse* response) override {
    return desk_.answer(*request, response, list_leftovers);
  }

 private:
  Desk& desk_;
  Reloader& reloader_;
};

}  // namespace

rpc::NamedService make_content_service(Desk& desk, Reloader& reloader) {
  return {v1::ContentService::service_full_name(),
          std::make_shared<ContentService>(desk, reloader)};
}

void add_content_questions(Questions& questions) {
  questions.add(leftovers_in);
}

}  // namespace yonder::admin
