"""The classes of the MSim extras, and their `profile`: `msim.profile.find(node).msim_link[0].mass_props.mass`."""

import pathlib

from ._profile import Profile

profile = Profile("MSim", pathlib.Path(__file__).with_name("msim_extra.xsd"), __name__)
globals().update(vars(profile.types))
