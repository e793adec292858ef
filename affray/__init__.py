"""A tactical combat engine: esper components over compiled rules."""

from pkgutil import extend_path

# In a checkout this folder shadows the installed package, which holds the compiled subpackages.
__path__ = extend_path(__path__, __name__)
