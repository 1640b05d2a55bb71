// What a shard answers about its running sectors, by the type of the request.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "server/admin/checks.h"

namespace yonder {
class Visit;
}

namespace yonder::admin {

class Questions {
 public:
  // `reply` runs on the sector's lane, and may throw a Rejection.
  template <class Request, class Response>
  void add(Response (*reply)(Visit&, const Request&)) {
    add_for<Request>(reply);
  }

  template <class Request>
  void add_for(auto reply) {
    answers_[Request::descriptor()->full_name()] = [reply](Visit& visit, const std::string& bytes) {
      Request request;
      if (!request.ParseFromString(bytes)) throw invalid("the question is malformed");
      return reply(visit, request).SerializeAsString();
    };
  }

  std::string answer(Visit& visit, const std::string& type, const std::string& bytes) const {
    const auto found = answers_.find(type);
    if (found == answers_.end())
      throw Rejection(grpc::StatusCode::UNIMPLEMENTED, "the sector's shard is too old to answer");
    return found->second(visit, bytes);
  }

 private:
  std::map<std::string, std::function<std::string(Visit&, const std::string&)>> answers_;
};

}  // namespace yonder::admin
