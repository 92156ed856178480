from importlib import import_module

from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_queue import ForwardMsgQueue


def test_a_run_that_begins_keeps_the_reply_to_a_download():
    import_module("pages.shared.results")
    queue, reply = ForwardMsgQueue(), ForwardMsg()
    reply.backend_operation_response.request_id = "download"
    queue.enqueue(reply)
    queue.clear(retain_lifecycle_msgs=True)
    assert queue.flush() == [reply]
