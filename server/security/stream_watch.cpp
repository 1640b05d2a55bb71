#include "server/security/stream_watch.h"

#include <grpc/grpc.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/server_interceptor.h>

#include <chrono>
#include <memory>
#include <utility>
#include <vector>

#include "server/security/credentials.h"

namespace yonder::security {
namespace {

namespace hooks = grpc::experimental;

constexpr std::chrono::seconds check_every{1};

class StreamWatch final : public hooks::Interceptor {
 public:
  StreamWatch(const Guard& guard, grpc::ServerContextBase& context)
      : guard_(guard), context_(context) {}

  void Intercept(hooks::InterceptorBatchMethods* batch) override {
    if (batch->QueryInterceptionHookPoint(hooks::InterceptionHookPoints::PRE_SEND_MESSAGE)) check();
    batch->Proceed();
  }

 private:
  void check() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_check_) return;
    next_check_ = now + check_every;
    try {
      guard_.rank_of(token_of(context_));
    } catch (const std::exception& refusal) {
      // TryCancel could not say why.
      grpc_call_cancel_with_status(context_.c_call(), GRPC_STATUS_UNAUTHENTICATED, refusal.what(),
                                   nullptr);
    }
  }

  const Guard& guard_;
  grpc::ServerContextBase& context_;
  std::chrono::steady_clock::time_point next_check_;
};

class StreamWatches final : public hooks::ServerInterceptorFactoryInterface {
 public:
  explicit StreamWatches(const Guard& guard) : guard_(guard) {}

  hooks::Interceptor* CreateServerInterceptor(hooks::ServerRpcInfo* call) override {
    if (call->type() != hooks::ServerRpcInfo::Type::SERVER_STREAMING) return nullptr;
    return new StreamWatch(guard_, *call->server_context());
  }

 private:
  const Guard& guard_;
};

}  // namespace

void watch_admin_streams(const Guard& guard, grpc::ServerBuilder& builder) {
  if (guard.trusting()) return;
  std::vector<std::unique_ptr<hooks::ServerInterceptorFactoryInterface>> factories;
  factories.push_back(std::make_unique<StreamWatches>(guard));
  builder.experimental().SetInterceptorCreators(std::move(factories));
}

}  // namespace yonder::security
