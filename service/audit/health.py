"""Is all well with this server? Each check says how things are, and what to do if they are not well."""

from events.refusal import N_
from service.store.reports import HttpsTrouble

HTTPS_TROUBLES: dict[HttpsTrouble, str] = {
    "no_address": N_(
        "%(domain)s has no address on the internet. Where you got the name, point it at your router’s or "
        "this machine’s public address."
    ),
    "elsewhere": N_(
        "%(domain)s does not lead to this machine. Check that the name points at your public address, and "
        "that the router and the firewall pass ports 80 and 443 on to this machine."
    ),
    "too_often": N_("The certificate authority has been asked about %(domain)s too often. Wait a day."),
    "refused": N_("The certificate authority has refused %(domain)s. Check how the name is spelt."),
    "no_authority": N_("The certificate authority cannot be reached. Check this machine’s connection."),
}
