// One scrape, as it is written down.
#pragma once

#include <prometheus/histogram.h>
#include <prometheus/metric_family.h>

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace yonder::metrics {

constexpr std::size_t max_label_bytes = 100;

// Prometheus refuses a whole scrape for one label that is not UTF-8, and a file's name may not be.
bool can_be_a_label(std::string_view name);

inline double in_seconds(std::chrono::duration<double> span) {
  return span.count();
}

class Sheet {
 public:
  using Labels = std::vector<prometheus::ClientMetric::Label>;

  // Each begins a metric, to which `add` then gives its series.
  Sheet& counter(std::string name, std::string help);
  Sheet& gauge(std::string name, std::string help);
  Sheet& histogram(std::string name, std::string help);

  Sheet& add(auto number, Labels labels = {}) {
    return add_number(static_cast<double>(number), std::move(labels));
  }
  Sheet& add(const prometheus::Histogram& observed, Labels labels = {});

  std::string text() const;

 private:
  Sheet& add_number(double number, Labels labels);

  std::vector<prometheus::MetricFamily> families_;
};

}  // namespace yonder::metrics
