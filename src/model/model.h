#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/lazy.h"
#include "model/parameters.h"

namespace hmm {

class Chain;
class Emission;

// A validated, immutable HMM. Model(model.parameters()) is the same model, bit for bit.
class Model {
 public:
  // Fails with HMM_ERROR_MODEL or HMM_ERROR_LIMIT. An unset start is uniform.
  explicit Model(Parameters parameters);
  Model();  // only to be loaded into
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model();

  [[nodiscard]] const Parameters& parameters() const { return parameters_; }
  [[nodiscard]] const Shape& shape() const { return parameters_.shape; }
  [[nodiscard]] size_t states() const { return shape().states; }
  [[nodiscard]] const Chain& chain() const { return *chain_; }

  // Null for HMM_EXTERNAL_SCORES.
  [[nodiscard]] const Emission* emission() const { return emission_.get(); }

  // The symbol of this name, or else "<unk>" if the model has it. Without names, symbols go by
  // their numbers in decimal.
  [[nodiscard]] std::optional<int32_t> find_symbol(std::string_view name) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & parameters_;
    if constexpr (Archive::is_loading::value) build();
  }

 private:
  void build();

  Parameters parameters_;
  std::unique_ptr<const Chain> chain_;
  std::unique_ptr<const Emission> emission_;
  Lazy<std::vector<int32_t>> symbols_by_name_;
};

}  // namespace hmm
