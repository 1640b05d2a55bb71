#include "server/admin/live/answerer.h"

#include <algorithm>

#include "server/admin/failure.h"
#include "server/rpc/call.h"
#include "server/shard/shard.h"
#include "sim/state/sector_state.h"
#include "yonder/link/v1/peer_service.grpc.pb.h"

namespace yonder::admin {
namespace {

using link::v1::AskRequest;
using link::v1::AskResponse;

// Each sector writes only its own reply, and the last to finish sends them all.
struct Gathering {
  Gathering(AskRequest asked, std::function<void(AskResponse)> then)
      : request(std::move(asked)), reply(std::move(then)) {}

  const AskRequest request;
  const std::function<void(AskResponse)> reply;
  AskResponse response;
  std::atomic<int> awaited = request.sectors_size() + 1;

  void count_one() {
    if (--awaited == 0) reply(std::move(response));
  }
};

bool has(Visit& visit, RecordId record) {
  const SectorState& state = visit.sector().state();
  if (state.records.has(record) || state.bodies.find(record)) return true;
  for (const Leftovers& leftovers : visit.leftovers()) {
    if (leftovers.mended || std::ranges::count(leftovers.records, record) == 0) continue;
    throw cannot("its record is kept, and not run: " + leftovers.why);
  }
  return false;
}

void answer(const Questions& questions, Visit& visit, const AskRequest& request,
            link::v1::SectorReply& reply) {
  try {
    if (request.about() == 0 || has(visit, {request.about()}))
      reply.set_answer(questions.answer(visit, request.type(), request.question()));
  } catch (...) {
    const grpc::Status failure = status_of_failure();
    reply.mutable_objection()->set_code(failure.error_code());
    reply.mutable_objection()->set_explanation(failure.error_message());
  }
}

class PeerService : public link::v1::PeerService::CallbackService {
 public:
  explicit PeerService(const Answerer& answerer) : answerer_(answerer) {}

  grpc::ServerUnaryReactor* Ask(grpc::CallbackServerContext*, const AskRequest* request,
                                AskResponse* response) override {
    const auto call = rpc::Call<AskResponse>::begin(response, calls_);
    if (!call->ended())
      answerer_.ask(*request, [call](AskResponse replies) { call->succeed_with(replies); });
    return call.get();
  }

 private:
  const Answerer& answerer_;
  const rpc::CallCount calls_ = std::make_shared<std::atomic<int>>(0);
};

}  // namespace

void Answerer::ask(const AskRequest& request, std::function<void(AskResponse)> reply) const {
  const auto gathering = std::make_shared<Gathering>(request, std::move(reply));
  for (const std::string& sector : request.sectors()) {
    const auto visitor = [this, gathering, slot = gathering->response.add_replies()](Visit* visit) {
      if (visit) answer(questions_, *visit, gathering->request, *slot);
      gathering->count_one();
    };
    if (const Shard* shard = shard_)
      shard->visit(sector, visitor);
    else
      visitor(nullptr);
  }
  gathering->count_one();
}

rpc::NamedService Answerer::make_service() const {
  return {link::v1::PeerService::service_full_name(), std::make_shared<PeerService>(*this)};
}

}  // namespace yonder::admin
