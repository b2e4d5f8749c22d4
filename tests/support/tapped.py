"""`manage.py teenpatti`, writing each frame that its socket carries to the file that is named first."""

import json
import sys

from websockets import ClientConnection

from casino.cli import main

with open(sys.argv.pop(1), "a", buffering=1) as log:
    send, receive = ClientConnection.send, ClientConnection.recv

    async def tapped_send(socket, frame):
        print(json.dumps([socket.request.path, "sent", frame]), file=log)
        await send(socket, frame)

    async def tapped_receive(socket):
        frame = await receive(socket)
        print(json.dumps([socket.request.path, "received", frame]), file=log)
        return frame

    ClientConnection.send, ClientConnection.recv = tapped_send, tapped_receive
    main()
