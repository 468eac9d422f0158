/// The module pentathlon._core. pentathlon/_core.pyi describes it.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <type_traits>

#include <penta/error.hpp>

#include "core/backend.hpp"
#include "gp/covariance/parameters.hpp"
#include "gp/frame.hpp"
#include "gp/models/model.hpp"
#include "python/binding/worker.hpp"

namespace penta::python {
namespace {

namespace nb = nanobind;

/// Outputs come as these too, because JAX lends no array as writable.
using Lent = nb::ndarray<nb::ro>;
using Flag = std::atomic<bool>;

AnyMatrix matrix_of(const Lent& array, const Session& session) {
  const bool on_gpu = array.device_type() == nb::device::cuda::value;
  const bool single = array.dtype() == nb::dtype<float>();
  if (array.ndim() < 1 || array.ndim() > 2 || (!single && array.dtype() != nb::dtype<double>())) {
    throw InputError("an array must be a vector or a matrix, of float32 or float64");
  }
  if (on_gpu && array.device_id() != session.gpu) {
    throw InputError("an array lies on GPU " + std::to_string(array.device_id()) +
                     ", but pentathlon runs on GPU " + std::to_string(session.gpu) +
                     "; choose with CUDA_VISIBLE_DEVICES");
  }
  const bool flat = array.ndim() == 1;
  return {
      {static_cast<char*>(const_cast<void*>(array.data())), static_cast<Index>(array.shape(0)),
       flat ? 1 : static_cast<Index>(array.shape(1)), array.stride(0), flat ? 1 : array.stride(1)},
      single ? Precision::f32 : Precision::f64,
      on_gpu};
}

class ProcessHandle {
 public:
  ProcessHandle(const Lent& points, const Lent& values, const GpOptions& options, bool on_gpu) {
    run([&](Session& session, const Flag& interrupted) {
      auto process =
          condition(matrix_of(points, session), matrix_of(values, session), options, on_gpu);
      if (!interrupted) session.processes[id_ = session.next_process++] = std::move(process);
    });
  }
  ~ProcessHandle() { release(id_); }
  ProcessHandle(const ProcessHandle&) = delete;
  ProcessHandle& operator=(const ProcessHandle&) = delete;

  [[nodiscard]] Process& in(const Session& session) const { return *session.processes.at(id_); }

 private:
  std::uint64_t id_ = 0;
};

/// What Python passes for an argument of the library's calls.
template <class T>
using Passed = std::conditional_t<std::is_same_v<T, const AnyMatrix&>, const Lent&, T>;

template <class T>
auto converted(const T& argument, const Session& session) {
  if constexpr (std::is_same_v<T, Lent>) {
    return matrix_of(argument, session);
  } else {
    return argument;
  }
}

/// These three make a function, a method and a getter run on the worker thread.
template <class... Arguments>
auto on_worker(void (*call)(Arguments...)) {
  return [call](Passed<Arguments>... arguments) {
    run([&](Session& session, const Flag&) { call(converted(arguments, session)...); });
  };
}

template <class... Arguments>
auto on_worker(void (Process::*method)(Arguments...)) {
  return [method](const ProcessHandle& self, Passed<Arguments>... arguments) {
    run([&](Session& session, const Flag&) {
      (self.in(session).*method)(converted(arguments, session)...);
    });
  };
}

template <class Result>
auto on_worker(Result (Process::*getter)()) {
  return [getter](const ProcessHandle& self) {
    Result result{};
    run([&](Session& session, const Flag&) { result = (self.in(session).*getter)(); });
    return result;
  };
}

GpOptions fit_until_interrupted(const Lent& points, const Lent& values, const GpOptions& options,
                                bool ard, const std::vector<std::string>& fixed,
                                const std::vector<std::tuple<std::string, double, double>>& bounds,
                                bool on_gpu) {
  GpOptions fitted;
  run([&](Session& session, const Flag& interrupted) {
    FitOptions fit_options{.ard = ard, .fixed = fixed, .on_progress = [&](const FitStatus&) {
                             if (interrupted) throw Error("interrupted");
                           }};
    for (const auto& [name, low, high] : bounds) fit_options.bounds.push_back({name, low, high});
    fitted =
        fit(matrix_of(points, session), matrix_of(values, session), options, fit_options, on_gpu);
  });
  return fitted;
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  const auto linalg_error = [](const char* message) {
    PyErr_SetString(nb::module_::import_("numpy.linalg").attr("LinAlgError").ptr(), message);
  };
  try {
    std::rethrow_exception(thrown);
  } catch (const NotPositiveDefinite& error) {
    linalg_error(error.what());
  } catch (const SingularMatrix& error) {
    linalg_error(error.what());
  } catch (const InputError& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  } catch (const ResourceError& error) {
    PyErr_SetString(PyExc_MemoryError, error.what());
  }
}

void bind_options(nb::module_& module) {
  nb::enum_<Trend>(module, "Trend")
      .value("none", Trend::none)
      .value("constant", Trend::constant)
      .value("linear", Trend::linear)
      .value("quadratic", Trend::quadratic);
  nb::class_<GpOptions>(module, "Options")
      .def(nb::init<>())
      .def_prop_rw(
          "kernel",
          [](const GpOptions& self) {
            return self.kernel ? std::optional(to_string(*self.kernel)) : std::nullopt;
          },
          [](GpOptions& self, const std::optional<std::string>& text) {
            self.kernel = text ? std::optional(parse_kernel(*text)) : std::nullopt;
          },
          nb::for_setter(nb::arg("text").none()))
      .def_rw("noise", &GpOptions::noise)
      .def_rw("trend", &GpOptions::trend, nb::for_setter(nb::arg("trend").none()))
      .def_rw("standard_errors", &GpOptions::standard_errors)
      .def_rw("geographic", &GpOptions::geographic)
      .def_rw("neighbors", &GpOptions::neighbors, nb::for_setter(nb::arg("count").none()))
      .def_rw("drop_copies", &GpOptions::drop_copies)
      .def_prop_rw(
          "exact_products", [](const GpOptions& self) { return self.tuning.exact_products; },
          [](GpOptions& self, bool exact) { self.tuning.exact_products = exact; })
      .def("least_noise",
           [](const GpOptions& self, Index points) {
             return 2 *
                    gp::pivot_limit(points, gp::parameters_of(self), epsilon_of(Precision::f64));
           })
      .def("parameters", [](const GpOptions& self) {
        gp::Parameters parameters = gp::parameters_of(self);
        std::map<std::string, double> named;
        for (const gp::Parameter& one : parameters.list())
          named[parameters.name_of(one)] = parameters[one];
        return named;
      });
}

void bind_process(nb::module_& module) {
  nb::class_<ProcessHandle>(module, "Process")
      .def(nb::init<const Lent&, const Lent&, const GpOptions&, bool>())
      .def("predict", on_worker(&Process::predict))
      .def("covariance", on_worker(&Process::covariance))
      .def("sample", on_worker(&Process::sample))
      .def("neighbors", on_worker(&Process::neighbors))
      .def("log_marginal_likelihood", on_worker(&Process::log_marginal_likelihood))
      .def("gradient", on_worker(&Process::gradient));
}

void bind_functions(nb::module_& module) {
  module.attr("has_cuda") = std::ranges::count(built_backends(), Backend::cuda) > 0;
  module.def("matmul", on_worker(matmul));
  module.def("cholesky", on_worker(cholesky));
  module.def("solve", on_worker(solve));
  module.def("download", on_worker(download));
  module.def("fit", fit_until_interrupted);
  module.def("longitude_and_latitude", [](const std::vector<std::string>& names) {
    const std::optional<gp::LonLat> found = gp::lon_lat_named(names);
    return found ? std::optional(std::pair{found->longitude, found->latitude}) : std::nullopt;
  });
}

}  // namespace
}  // namespace penta::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro takes the module by value
NB_MODULE(_core, module) {
  namespace nb = nanobind;
  nb::set_leak_warnings(false);  // objects may well be alive at exit
  nb::register_exception_translator(penta::python::translate);
  nb::module_::import_("atexit").attr("register")(nb::cpp_function(penta::python::shut_down));
  penta::python::bind_options(module);
  penta::python::bind_process(module);
  penta::python::bind_functions(module);
}
