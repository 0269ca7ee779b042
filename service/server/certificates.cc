#include "service/server/certificates.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <memory>

#include "absl/strings/str_cat.h"
#include "core/base/status_macros.h"
#include "openssl/err.h"
#include "openssl/pem.h"
#include "service/server/secret_file.h"

namespace arbiter {
namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

Owned<BIO> Reading(const std::string& text) {
  return {BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_vfree};
}

int NoPassword(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*data*/) { return 0; }

// The first certificate, if there is one and the text does not break off in a later one.
absl::StatusOr<Owned<X509>> FirstOfChain(std::string_view flag, const std::string& path,
                                         const std::string& text) {
  const Owned<BIO> source = Reading(text);
  Owned<X509> first(PEM_read_bio_X509_AUX(source.get(), nullptr, NoPassword, nullptr), X509_free);
  if (first == nullptr) return SecretError(flag, path, "it holds no PEM certificate");
  ERR_clear_error();
  while (Owned<X509>(PEM_read_bio_X509_AUX(source.get(), nullptr, NoPassword, nullptr),
                     X509_free) != nullptr) {
  }
  if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE)
    return SecretError(flag, path, "a certificate in it is damaged or cut short");
  return first;
}

}  // namespace

absl::Status Certificates::Reload() {
  if (config_.tls_cert.empty()) return absl::OkStatus();
  ARBITER_ASSIGN_OR_RETURN(const std::string chain, ReadSecret("tls_cert", config_.tls_cert));
  ARBITER_ASSIGN_OR_RETURN(const std::string key_text, ReadSecret("tls_key", config_.tls_key));
  ARBITER_ASSIGN_OR_RETURN(const Owned<X509> leaf,
                           FirstOfChain("tls_cert", config_.tls_cert, chain));
  const bool in_date = X509_cmp_current_time(X509_get0_notBefore(leaf.get())) < 0 &&
                       X509_cmp_current_time(X509_get0_notAfter(leaf.get())) > 0;
  // At the start there is nothing better to serve.
  if (!in_date && !identity_.path().empty())
    return SecretError("tls_cert", config_.tls_cert, "it has expired, or is not valid yet");
  const Owned<EVP_PKEY> key(
      PEM_read_bio_PrivateKey(Reading(key_text).get(), nullptr, NoPassword, nullptr),
      EVP_PKEY_free);
  if (key == nullptr || X509_check_private_key(leaf.get(), key.get()) != 1)
    return SecretError("tls_key", config_.tls_key,
                       "it is not the unencrypted PEM key of --tls_cert");
  if (!config_.tls_client_ca.empty()) {
    ARBITER_ASSIGN_OR_RETURN(const std::string roots,
                             ReadSecret("tls_client_ca", config_.tls_client_ca));
    ARBITER_RETURN_IF_ERROR(FirstOfChain("tls_client_ca", config_.tls_client_ca, roots).status());
    ARBITER_RETURN_IF_ERROR(client_roots_.Replace(roots));
  }
  return identity_.Replace(chain == key_text ? chain : absl::StrCat(chain, "\n", key_text));
}

std::optional<TlsPaths> Certificates::paths() const {
  if (config_.tls_cert.empty()) return std::nullopt;
  return TlsPaths{identity_.path(), client_roots_.path()};
}

Certificates::Copy::~Copy() {
  if (descriptor_ >= 0) close(descriptor_);
}

absl::Status Certificates::Copy::Replace(const std::string& text) {
  if (text == text_) return absl::OkStatus();
  const int fresh = memfd_create("tls", MFD_CLOEXEC);
  // gRPC reads the key and then the chain, and starts again if the file's time changed meanwhile.
  const timespec times[2] = {{++version_, 0}, {version_, 0}};
  const bool done = fresh >= 0 && write(fresh, text.data(), text.size()) == std::ssize(text) &&
                    futimens(fresh, times) == 0 &&
                    (descriptor_ < 0 || dup2(fresh, descriptor_) >= 0);
  const int cause = errno;
  if (done && descriptor_ < 0) {
    descriptor_ = fresh;
  } else if (fresh >= 0) {
    close(fresh);
  }
  if (!done) return absl::ErrnoToStatus(cause, "cannot keep a copy of the TLS files");
  text_ = text;
  return absl::OkStatus();
}

std::string Certificates::Copy::path() const {
  return descriptor_ < 0 ? "" : absl::StrCat("/proc/self/fd/", descriptor_);
}

}  // namespace arbiter
