"""An ONNX graph, written one operation at a time."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

_RUNTIME_DOMAIN = "com.microsoft"
_RUNTIME_OPERATIONS = {"BiasGelu", "FusedMatMul", "MatMulIntegerToFloat", "QuickGelu"}


class Graph:
    """Values are known by name. Any other operand is stored as a constant."""

    def __init__(self) -> None:
        self._inputs: list[onnx.ValueInfoProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._nodes: list[onnx.NodeProto] = []

    def input(self, name: str, dtype: type) -> str:
        element = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, element, None))
        return name

    def __call__(self, operation: str, *operands: Any, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in operands]
        result = f"{operation}{len(self._nodes)}"
        domain = _RUNTIME_DOMAIN if operation in _RUNTIME_OPERATIONS else ""
        self._nodes.append(
            helper.make_node(operation, names, [result], domain=domain, **attributes)
        )
        return result

    def save(self, path: Path, result: str) -> None:
        output = helper.make_tensor_value_info(result, onnx.TensorProto.FLOAT, None)
        model = helper.make_model(
            helper.make_graph(self._nodes, path.stem, self._inputs, [output], self._constants),
            ir_version=10,
            opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid(_RUNTIME_DOMAIN, 1)],
        )
        # Weights in a file of their own are not held twice while the graph loads.
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")

    def _constant(self, value: Any) -> str:
        array = np.asarray(value)
        if array.dtype == np.float64:
            array = array.astype(np.float32)
        self._constants.append(numpy_helper.from_array(array, f"c{len(self._constants)}"))
        return self._constants[-1].name
