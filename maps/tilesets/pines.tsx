<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="pines" tilewidth="192" tileheight="192" tilecount="18" columns="6">
 <tileoffset x="-72" y="72" />
 <image source="pines.png" width="1152" height="576" />
</tileset>
