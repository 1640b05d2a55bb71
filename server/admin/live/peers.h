// Calls to the shards of a cluster, this process's own among them. Any thread may call.
#pragma once

#include <chrono>
#include <future>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "yonder/link/v1/peer_service.pb.h"

namespace grpc {
class Channel;
}

namespace yonder::security {
class Guard;
}

namespace yonder::admin {

class Answerer;

constexpr std::chrono::seconds time_to_answer{3};

class Peers {
 public:
  struct Reply {
    link::v1::AskResponse response;
    std::string failure;  // empty when the shard answered
  };
  class Awaited {
   public:
    Awaited(std::future<Reply> reply, std::shared_ptr<grpc::Channel> channel)
        : reply_(std::move(reply)), channel_(std::move(channel)) {}

    Reply get();

   private:
    std::future<Reply> reply_;
    // The last channel to go joins gRPC's callback threads, so it must not go on one of them.
    std::shared_ptr<grpc::Channel> channel_;
    std::chrono::steady_clock::time_point deadline_ =
        std::chrono::steady_clock::now() + time_to_answer + std::chrono::seconds(1);
  };

  // `own_address` is that of the answerer's shard, and is never dialled.
  Peers(const security::Guard& guard, const Answerer& own, std::string own_address)
      : guard_(guard), own_(own), own_address_(std::move(own_address)) {}

  Awaited ask(const std::string& address, const link::v1::AskRequest& request);
  // Closes the connections to all others.
  void keep_only(const std::set<std::string>& addresses);

 private:
  std::shared_ptr<grpc::Channel> channel_to(const std::string& address);

  const security::Guard& guard_;
  const Answerer& own_;
  const std::string own_address_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<grpc::Channel>> channels_;
};

}  // namespace yonder::admin
