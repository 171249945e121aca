import subprocess
import sys

ROUND_TRIPS = """
from dataclasses import dataclass
from dbt_common.dataclass_schema import dbtClassMixin

@dataclass
class Parent(dbtClassMixin):
    name: str

@dataclass
class Child(Parent):
    parents: list[Parent]

print(callable(vars(Child)["to_msgpack"]))
print(Parent("a").to_dict(), Parent.from_dict({"name": "a"}))
child = Child("b", [Parent("a")])
print(child.to_dict(), child.to_msgpack(), Child.from_msgpack(child.to_msgpack()))
print(Child.from_dict(child.to_dict()), Child.from_msgpack(child.to_msgpack()) == child)
"""


def printed(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()


def test_serializers_are_made_late_and_do_what_they_would_have():
    usual = printed(ROUND_TRIPS)
    late = printed(f"from dbt_project import dbt_process; dbt_process.postpone_serializers(){ROUND_TRIPS}")
    assert (usual[0], late[0]) == ("True", "False")
    assert late[1:] == usual[1:]
    assert late[-1] == "True"
