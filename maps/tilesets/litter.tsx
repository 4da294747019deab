<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="litter" tilewidth="48" tileheight="48" tilecount="60" columns="6">
 <image source="litter.png" width="288" height="480" />
</tileset>
