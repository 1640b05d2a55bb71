#include "server/admin/live/peers.h"

#include <grpcpp/grpcpp.h>

#include "server/admin/live/answerer.h"
#include "server/security/credentials.h"
#include "yonder/link/v1/peer_service.grpc.pb.h"

namespace yonder::admin {
namespace {

using link::v1::AskRequest;
using link::v1::AskResponse;

constexpr int max_reply_bytes = 64 << 20;

struct Exchange {
  AskRequest request;
  grpc::ClientContext context;
  AskResponse response;
};

}  // namespace

Peers::Reply Peers::Awaited::get() {
  try {
    if (reply_.wait_until(deadline_) == std::future_status::ready) return reply_.get();
    return {.failure = "it did not answer in time"};
  } catch (const std::future_error&) {
    return {.failure = "it is stopping"};
  }
}

Peers::Awaited Peers::ask(const std::string& address, const AskRequest& request) {
  const auto promise = std::make_shared<std::promise<Reply>>();
  if (address == own_address_) {
    Awaited awaited(promise->get_future(), nullptr);
    own_.ask(request,
             [promise](AskResponse response) { promise->set_value({std::move(response)}); });
    return awaited;
  }
  const std::shared_ptr<grpc::Channel> channel = channel_to(address);
  Awaited awaited(promise->get_future(), channel);
  auto* exchange = new Exchange{request};
  exchange->context.set_deadline(std::chrono::system_clock::now() + time_to_answer);
  security::present_link_secret(guard_, exchange->context);
  link::v1::PeerService::Stub(channel).async()->Ask(
      &exchange->context, &exchange->request, &exchange->response,
      [exchange, promise](const grpc::Status& status) {
        Reply reply{std::move(exchange->response), status.error_message()};
        if (!status.ok() && reply.failure.empty()) reply.failure = "the call failed";
        delete exchange;  // first, since it holds the channel too
        promise->set_value(std::move(reply));
      });
  return awaited;
}

void Peers::keep_only(const std::set<std::string>& addresses) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(channels_, [&](const auto& entry) { return !addresses.contains(entry.first); });
}

// A channel that has failed is replaced, so that it inherits no backoff and no old authority.
std::shared_ptr<grpc::Channel> Peers::channel_to(const std::string& address) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<grpc::Channel>& channel = channels_[address];
  if (channel && channel->GetState(false) != GRPC_CHANNEL_TRANSIENT_FAILURE) return channel;
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetMaxReceiveMessageSize(max_reply_bytes);
  const auto credentials = security::link_credentials(guard_, arguments);
  return channel = grpc::CreateCustomChannel("dns:///" + address, credentials, arguments);
}

}  // namespace yonder::admin
