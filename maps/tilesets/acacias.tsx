<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="acacias" tilewidth="144" tileheight="144" tilecount="18" columns="6">
 <tileoffset x="-48" y="48" />
 <image source="acacias.png" width="864" height="432" />
</tileset>
