// An account's calls about its characters. Each blocks, and throws CallFailed.
#pragma once

#include <grpcpp/support/status_code_enum.h>

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "tools/client/channel.h"
#include "yonder/v1/character_service.pb.h"

namespace yonder::client {

struct CallFailed : std::runtime_error {
  CallFailed(grpc::StatusCode status_code, const std::string& explanation)
      : std::runtime_error(explanation), code(status_code) {}
  grpc::StatusCode code;
};

// An empty kind or start is the world's default.
struct NewCharacter {
  std::string name;
  std::string kind;
  std::string start;
  std::string looks;
};

class AccountClient {
 public:
  explicit AccountClient(const std::string& address, std::string token = {}, const Tls& tls = {});
  AccountClient(Channel channel, std::string token);

  v1::GetCreationOptionsResponse options() const;
  std::vector<v1::Character> list() const;
  v1::Character create(const NewCharacter& character) const;
  void remove(std::uint64_t character_id) const;

 private:
  std::shared_ptr<grpc::ChannelInterface> channel_;
  std::string token_;
};

}  // namespace yonder::client
