#!/usr/bin/env bash
# Proves that the kernels are the project's own: only baselines/ holds or calls a vendor library or
# Kokkos Kernels' matrix products and factorisations.
#
#   symbols.sh OWN_FILE... -- BASELINE_FILE...
# shellcheck source=tests/build/harness.sh
source "$(dirname "$0")/harness.sh"

readonly vendor='\b(cblas_|LAPACKE_|openblas_|mkl_|bli_|cublas[A-Z]|cusolver[A-Z]|cusparse[A-Z])'
readonly fortran=' U [sdcz][a-z0-9]{2,6}_(64_)?$'
readonly templates='[^:]\b(cub|thrust|cutlass|Eigen|KokkosBatched|KokkosLapack)::'
readonly level3='KokkosBlas::(Impl::)?[A-Za-z_]*([Gg]emm|GEMM|trsm|TRSM|trmm|TRMM|trtri|gesv)'

borrowed_symbols() {
  nm --demangle --print-file-name "$@" >"$scratch/symbols" || fail "nm cannot read $*"
  grep -E -e "$vendor" -e "$fortran" -e "$templates" -e "$level3" "$scratch/symbols" || true
}

own=()
while [[ $1 != -- ]]; do
  own+=("$1")
  shift
done
shift

found=$(borrowed_symbols "${own[@]}")
[[ -z $found ]] || fail "borrowed code outside baselines/:"$'\n'"$(cut -c -250 <<<"$found")"

# Kokkos Kernels' gemm is a peer in every build, so the same search must find it there.
borrowed_symbols "$@" >"$scratch/peers"
grep -qE "$level3" "$scratch/peers" || fail "the search does not find the peers in baselines/"
echo "${#own[@]} files are clean; baselines/ has $(wc -l <"$scratch/peers") borrowed symbols"
