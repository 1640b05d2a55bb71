// A shard's end of LiveSectors: it takes a question onto the lanes of its sectors.
#pragma once

#include <atomic>
#include <functional>

#include "server/admin/live/questions.h"
#include "server/rpc/named_service.h"

namespace yonder {
class Shard;
namespace link::v1 {
class AskRequest;
class AskResponse;
}  // namespace link::v1
}  // namespace yonder

namespace yonder::admin {

// Any thread may call. Stop the shard's runtime before destroying it.
class Answerer {
 public:
  explicit Answerer(Questions questions) : questions_(std::move(questions)) {}

  // Until then, no sector runs here.
  void serve(const Shard& shard) { shard_ = &shard; }
  // `reply` is called from any thread, unless the runtime stops first.
  void ask(const link::v1::AskRequest& request,
           std::function<void(link::v1::AskResponse)> reply) const;
  // For the link's port.
  rpc::NamedService make_service() const;

 private:
  const Questions questions_;
  std::atomic<const Shard*> shard_ = nullptr;
};

}  // namespace yonder::admin
