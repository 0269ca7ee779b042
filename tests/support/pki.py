"""Throw-away certificates for 127.0.0.1."""

from tests.support.harness import run


def make_certificates(folder):
    """Writes NAME.crt and NAME.key. All but the stranger's are signed by the CA; `expired` has the server's key."""
    for name in ("ca", "server", "rotated", "client", "stranger"):
        signer = [] if name in ("ca", "stranger") else ["-CA", "ca.crt", "-CAkey", "ca.key"]
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", f"{name}.key"]
        subject = ["-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1"]
        run("openssl", "req", "-x509", *key, *subject, *signer, "-out", f"{name}.crt", cwd=folder)
    dates = ["-not_before", "20200101000000Z", "-not_after", "20210101000000Z"]
    run("openssl", "x509", "-in", "server.crt", "-key", "server.key", *dates, "-out", "expired.crt", cwd=folder)
    return folder
