#include "gp/models/make_model.hpp"

#include <type_traits>

#include "gp/instantiate.hpp"
#include "gp/models/dense.hpp"
#include "gp/models/kronecker.hpp"
#include "gp/models/small_dense.hpp"
#include "gp/models/vecchia/model.hpp"

namespace penta::gp {

template <class Exec, class T>
std::unique_ptr<Model<T>> Models<Exec, T>::make(const Exec& exec, const Observations& observations,
                                                const ModelChoice& choice) {
  if (choice.kind == ModelKind::kronecker) {
    return std::make_unique<KroneckerModel<Exec, T>>(exec, observations, choice.tuning);
  }
  if (choice.kind == ModelKind::vecchia) {
    return std::make_unique<VecchiaModel<Exec, T>>(exec, observations, choice);
  }
  return std::make_unique<DenseModel<Exec, T>>(exec, observations, choice.method, choice.tuning);
}

template <class Exec, class T>
ModelMaker Models<Exec, T>::maker(const Exec& exec) {
  return [exec](const Observations& observations,
                const ModelChoice& choice) -> std::unique_ptr<Trainable> {
    if (std::is_same_v<T, double> && choice.kind == ModelKind::dense &&
        choice.tuning.inner_kernel != InnerKernel::portable) {
      if (std::unique_ptr<Trainable> small = make_small_dense(observations)) return small;
    }
#ifdef KOKKOS_ENABLE_SERIAL
    // A likelihood of so few points takes less time than waking the threads or waiting for a GPU.
    if (observations.size() <= 200) {
      ModelChoice on_one_core = choice;
      if (!is_host<Exec>) on_one_core.tuning = {};
      return Models<Kokkos::Serial, T>::make({}, observations, on_one_core);
    }
#endif
    return make(exec, observations, choice);
  };
}

PENTA_GP_INSTANTIATE(struct Models)

}  // namespace penta::gp
