#include "tools/client/account_client.h"

#include <chrono>

#include "yonder/v1/character_service.grpc.pb.h"

namespace yonder::client {
namespace {

using Stub = v1::CharacterService::Stub;

constexpr std::chrono::seconds call_patience{60};

template <class Request, class Response>
Response call(const std::shared_ptr<grpc::ChannelInterface>& channel, const std::string& token,
              grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
              const Request& request = {}) {
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + call_patience);
  present_token(token, context);
  Response response;
  const grpc::Status status = (Stub(channel).*method)(&context, request, &response);
  if (!status.ok()) throw CallFailed(status.error_code(), status.error_message());
  return response;
}

}  // namespace

AccountClient::AccountClient(const std::string& address, std::string token, const Tls& tls)
    : AccountClient(open_channel(address, tls), std::move(token)) {}

AccountClient::AccountClient(Channel channel, std::string token)
    : channel_(std::move(channel)), token_(std::move(token)) {}

v1::GetCreationOptionsResponse AccountClient::options() const {
  return call(channel_, token_, &Stub::GetCreationOptions);
}

std::vector<v1::Character> AccountClient::list() const {
  const v1::ListCharactersResponse response = call(channel_, token_, &Stub::ListCharacters);
  return {response.characters().begin(), response.characters().end()};
}

v1::Character AccountClient::create(const NewCharacter& character) const {
  v1::CreateCharacterRequest request;
  request.set_name(character.name);
  request.set_kind(character.kind);
  request.set_start(character.start);
  request.set_looks(character.looks);
  return call(channel_, token_, &Stub::CreateCharacter, request).character();
}

void AccountClient::remove(std::uint64_t character_id) const {
  v1::DeleteCharacterRequest request;
  request.set_character_id(character_id);
  call(channel_, token_, &Stub::DeleteCharacter, request);
}

}  // namespace yonder::client
