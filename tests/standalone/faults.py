"""Scripts that make a browser behave as an iPad does."""

ON_IOS_HOME_SCREEN = """
navigator.standalone = true;
navigator.share = async ({ files }) => void ([window.shared] = files);
"""

# The next answer fails on its way out of Python.
CRASH_ONCE = """() => {
  const working = Headers;
  self.Headers = function () {
    self.Headers = working;
    throw new Error("Python <crashed>");
  };
}"""

# As long as `self.losses` lasts, a transaction finds its connection closed.
LOSE_CONNECTIONS = """() => {
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...details) {
    if (self.losses-- > 0) this.close();
    return transaction.apply(this, details);
  };
}"""


def in_worker(tablet, script):
    tablet.context.service_workers[-1].evaluate(script)
